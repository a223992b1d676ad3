import CharacterGraphSupport

/// Reads an import's inputs on one thread and walks them on another, while the caller merges.
/// Each works through the input in order, so the result does not depend on their timing.
struct Pipeline: Sendable {
  typealias Findings = (reader: DocumentReader.Findings, walker: BatchBuilder.Findings)
  typealias Walked = (parcels: [Parcel], bytesRead: Int64)

  let plans: [InputPlan]
  let options: ImportOptions
  let storedRelations: [Relation]

  func run(_ cancellation: Cancellation, merge: ([Walked]) throws -> Void) throws -> Findings {
    let stop = Cancellation(parent: cancellation)
    defer { stop.cancel() }
    let reading = try Stage<Piece, DocumentReader.Findings> { try read(until: stop, emit: $0) }
    defer { reading.abandon() }
    let walking = try Stage<Walked, Findings> { emit in
      var walker = RecordWalker(plans, options: options, storedRelations: storedRelations)
      let findings = try reading.drain { pieces in
        for piece in pieces { try emit((walker.walk(piece), piece.bytesRead), piece.size) }
      }
      return (findings, walker.findings)
    }
    return try walking.drain(merge)
  }

  private func read(until stop: Cancellation, emit: @escaping (Piece, Int) throws -> Void) throws
    -> DocumentReader.Findings
  {
    var reader = SourceReader(options, storedRelations: storedRelations)
    var bytesRead: Int64 = 0
    for (index, plan) in plans.enumerated() {
      let count: (Int) -> Void = { bytesRead += Int64($0) }
      try plan.source.withBytes(until: stop, onRead: count) { bytes in
        try reader.read(plan, at: index, from: bytes) { content in
          let piece = Piece(content: content, source: index, bytesRead: bytesRead)
          try emit(piece, piece.size)
        }
      }
    }
    return reader.findings
  }
}
