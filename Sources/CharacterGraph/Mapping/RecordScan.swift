import CharacterGraphSupport
import StreamingJSON

/// Reads the main list of one page, as an import would, for a download to count.
enum RecordScan {
  static func read(
    _ source: ImportInput, options: ImportOptions, storedRelations: [Relation],
    until stop: Cancellation, each body: @escaping (JSONNode) -> Void
  ) throws -> DocumentReader.Findings {
    var options = options
    // What one page's values do not settle, those of all the pages may.
    options.force = true
    let planner = InputPlanner(
      options: options, store: StoreFacts(relations: storedRelations), stop: stop, cellLimit: 1000,
      advises: false)
    var reader = SourceReader(options, storedRelations: storedRelations)
    for plan in try planner.plan([source]).plans {
      try plan.source.withBytes(until: stop) { bytes in
        try reader.read(plan, from: bytes) { content in
          guard case .records(let document, let setting) = content, setting.place != .included,
            setting.path == plan.mapping.paths.first ?? setting.path
          else { return }
          withExtendedLifetime(document) { document.values.elements.forEach(body) }
        }
      }
    }
    return reader.findings
  }
}
