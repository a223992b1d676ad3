import CharacterGraphSupport

/// One import: what it reads, how, and on whose word.
package struct ImportJob: Sendable {
  /// Where a download came from.
  package struct Address: Sendable {
    /// The same for every request to one list: its host and path. Only a hash of it is stored.
    var list: String
    /// What narrows the list, or empty if nothing does.
    var filter: String
    /// What to call its source.
    var label: String
    /// What fetches it again, less its secrets, and the names of those.
    package var text: String
    package var omittedSecrets: [String]
  }

  var inputs: [ImportInput]
  var options: ImportOptions
  package internal(set) var address: Address?
  /// Whether its records go before its source's others, as those of a feed's first page do.
  var placesFirst = false
  /// Whether a sync may go down to one record, or to none. It then covers only its own source.
  var mayRemoveAll = false
  /// Runs first, in the same transaction.
  var prepare: @Sendable (Transaction, inout ImportReport) throws -> Void = { _, _ in }
  /// How many changes its report lists.
  package var changesListed: Int
  /// Adds to the report what only the download knows.
  var amend: @Sendable (inout ImportReport) -> Void = { _ in }
  /// Text to keep with a named source, from which the import can be repeated.
  package var recipe: (@Sendable (ImportReport) throws -> String)?

  package init(_ inputs: [ImportInput], options: ImportOptions) {
    self.inputs = inputs
    self.options = options
    changesListed = options.listsEverything ? .max : 5
  }

  var source: SourceTable.Source {
    if let name = options.sourceName { return .init(name: name.trimmed) }
    return address.map { .init(name: $0.label, digest: Digest($0.list).value) }
      ?? .init(name: "files")
  }
}
