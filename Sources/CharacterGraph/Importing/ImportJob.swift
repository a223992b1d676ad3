/// One import: what it reads, how, and on whose word.
package struct ImportJob: Sendable {
  /// Where a download came from. None of it is stored as it is, but for the label.
  struct Address: Sendable {
    /// The same for every request to one list: its host and path.
    var list: String
    /// What narrows the list, or empty if nothing does.
    var filter: String
    /// What to call its source.
    var label: String
  }

  var inputs: [ImportSource]
  var options: ImportOptions
  var address: Address?
  /// Adds to the report what only the download knows.
  var amend: @Sendable (inout ImportReport) -> Void = { _ in }
  /// Text to keep with a named source, from which the import can be repeated.
  package var recipe: (@Sendable (ImportReport) throws -> String)?

  package init(_ inputs: [ImportSource], options: ImportOptions) {
    self.inputs = inputs
    self.options = options
  }
}
