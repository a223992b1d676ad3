import CharacterGraphSupport
import StreamingJSON

/// Reads sources as their mappings say, and hands on their pieces.
struct SourceReader {
  let options: ImportOptions
  let storedRelations: [Relation]
  private(set) var findings = DocumentReader.Findings()

  init(_ options: ImportOptions, storedRelations: [Relation]) {
    self.options = options
    self.storedRelations = storedRelations
  }

  /// - Parameter index: Which of the import's inputs it is.
  mutating func read(
    _ plan: InputPlan, at index: Int = 0, from bytes: @escaping ByteSource,
    emit: @escaping (Piece.Content) throws -> Void
  ) throws {
    try InputDiagnosis.explaining(plan.source.name, bytes) { read in
      guard plan.mapping.format == .json else {
        findings.columns[index] = try TableReader(
          file: plan.source.name, mapping: plan.mapping, options: options, emit: emit
        )
        .read(from: read)
        return findings.recordPaths.noteOnce(".")
      }
      var reader = DocumentReader(
        JSONReader(chunkSize: options.chunkSize, source: read), plan, batchSize: options.batchSize,
        storedRelations: storedRelations, findings: findings, emit: emit)
      try reader.read()
      // A followed record stands alone, and says nothing about the list or its pages.
      if plan.source.followedAddress == nil { findings = reader.findings }
    }
  }
}
