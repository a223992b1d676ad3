/// What an import has to say about sources and edits.
public struct SourceReport: Sendable, Hashable, Codable {
  /// The source that the import belongs to.
  public internal(set) var name = ""
  /// The nodes that a sync took back, and that stay because another source has them.
  public internal(set) var keptNodes = 0
  /// The links whose pair has a link from another source too, so that their weights add up.
  public internal(set) var repeatedLinks = 0
  /// How many fields the source has changed beneath a pin.
  public internal(set) var hiddenChangeCount = 0
  /// The first few of those.
  public internal(set) var hiddenChanges: [GraphChange] = []
}

/// One of those who state the graph's facts.
public struct GraphSource: Sendable, Hashable, Codable {
  /// `files`, an address's host and last word, or the name that an import gave.
  public let name: String
  /// How many nodes it has a record of.
  public let records: Int
  /// How many links it states, besides those of its records' lists.
  public let links: Int
}

/// What one source, or the edits, say about one node.
public struct SourceStatement: Sendable, Hashable, Codable {
  /// The source's name, or `edits`.
  public let source: String
  /// Its name, avatar and attributes, its studios, and the ids that it lists under each relation.
  public let fields: Attributes

  var isOfEdits: Bool { source == "edits" }
}

/// A source that was imported with a name.
package struct NamedSource: Sendable, Hashable {
  package let name: String
  /// How the command repeats its last import.
  package let recipe: String
}
