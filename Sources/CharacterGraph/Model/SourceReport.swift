/// What an import has to say about sources and edits.
package struct SourceReport: Sendable, Hashable, Codable {
  /// The source that the import belongs to.
  package internal(set) var name = ""
  /// The nodes that a sync took back, and that stay because another source has them.
  package internal(set) var keptNodes = 0
  /// The links whose pair has a link from another source too, so that their weights add up.
  package internal(set) var repeatedLinks = 0
  /// How many fields the source has changed beneath a pin.
  package internal(set) var hiddenChangeCount = 0
  /// The first few of those.
  package internal(set) var hiddenChanges: [GraphChange] = []
}

/// One of those who state the graph's facts.
package struct GraphSource: Sendable, Hashable, Codable {
  /// `files`, an address's host and last word, or the name that an import gave.
  package let name: String
  /// How many nodes it has a record of.
  package let records: Int
  /// How many links it states, besides those of its records' lists.
  package let links: Int
}

/// A source that was imported with a name.
package struct NamedSource: Sendable, Hashable {
  package let name: String
  /// How the command repeats its last import.
  package let recipe: String
}

/// What one source, or the edits, say about one node.
package struct SourceStatement: Sendable, Hashable, Codable {
  /// The source's name, or `edits`.
  package let source: String
  /// Its name, avatar and attributes, its studios, and the ids that it lists under each relation.
  package let fields: Attributes

  var isOfEdits: Bool { source == "edits" }
}
