#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// What an import found and what it changed. Its size does not depend on the input's, unless
/// it was asked to list everything.
public struct ImportReport: Sendable, Hashable, Codable {
  /// How many nodes of one kind changed.
  public struct CharacterChanges: Sendable, Hashable, Codable {
    /// New nodes.
    public internal(set) var added = 0
    /// Stored characters whose fields, studios, edge attributes or order of edges changed.
    public internal(set) var updated = 0
    /// Nodes that are gone.
    public internal(set) var removed = 0
  }

  /// How many edges changed.
  public struct EdgeChanges: Sendable, Hashable, Codable {
    /// New edges.
    public internal(set) var added = 0
    /// Edges that are gone.
    public internal(set) var removed = 0
  }

  /// How many studios changed.
  public struct StudioChanges: Sendable, Hashable, Codable {
    /// New studios.
    public internal(set) var added = 0
  }

  /// Two names under one id.
  public struct Conflict: Sendable, Hashable, Codable {
    /// The id that has both names.
    public let id: CharacterID
    /// The earlier name.
    public let name: String
    /// Where the earlier name is.
    public let place: SourcePlace
    /// The later name.
    public let otherName: String
    /// Where the later name is.
    public let otherPlace: SourcePlace
  }

  /// An element that could not be used.
  public struct SkippedElement: Sendable, Hashable, Codable {
    /// Where it is.
    public let place: SourcePlace
    /// What is wrong with it.
    public let reason: String
  }

  /// A name that turned out to be a character's.
  public struct Merge: Sendable, Hashable, Codable {
    /// The name, or the address, that it was known by.
    public let name: String
    /// The node that it became.
    public let into: CharacterID
  }

  /// The first few of each thing that the report counts.
  public struct Examples: Sendable, Hashable, Codable {
    /// Ids with two names.
    public internal(set) var conflicts: [Conflict] = []
    /// Elements that could not be used.
    public internal(set) var skipped: [SkippedElement] = []
    /// Names that were matched to a character.
    public internal(set) var merges: [Merge] = []
    /// Ids that are listed and not yet described.
    package internal(set) var placeholders: [CharacterID] = []
    /// Ids that had more than one record.
    package internal(set) var repeats: [CharacterID] = []
    /// Names that several characters have.
    package internal(set) var ambiguousNames: [String] = []
    /// Addresses that were matched to a record.
    package internal(set) var addressMerges: [Merge] = []
    /// The nodes that a sync removed.
    public internal(set) var removed: [GraphCharacter] = []
    /// The edges that lists no longer have. They are listed only if everything is.
    package internal(set) var removedEdges: [GraphEdge.ID] = []
  }

  /// The first few paths and keys that were read for each purpose, as the input spells them.
  public struct Keys: Sendable, Hashable, Codable {
    /// `.` is the top.
    public internal(set) var records: [String] = []
    /// The keys of ids.
    public internal(set) var id: [String] = []
    /// The keys of names.
    public internal(set) var name: [String] = []
    /// The keys of pictures.
    public internal(set) var avatar: [String] = []
    /// The keys of studios.
    public internal(set) var studio: [String] = []
    /// The keys of relations.
    public internal(set) var relations: [String] = []
    /// The source and the target of edge rows.
    public internal(set) var ends: [String] = []
  }

  /// A field that looks like a relation, and stays an attribute.
  package struct LeftField: Sendable, Hashable, Codable {
    /// Why no relation was made of it.
    package enum Reason: String, Sendable, Codable {
      /// Its text is not the names or the ids of records.
      case namesOfNoRecords
      /// Its numbers are the ids of a list that is neither in the import nor in the store.
      case idsOfNoList
      /// It holds objects that are not the records.
      case otherThings
    }

    /// Where the field is in a record.
    package let path: String
    /// Why it stays an attribute.
    package let reason: Reason
    /// The option that would make a relation of it, if that would be a sound one.
    package var remedy: Setting?
  }

  /// What the input says about being part of a longer list.
  public struct Pages: Sendable, Hashable, Codable {
    /// How many pages were read.
    public let read: Int
    /// How many pages the list says it has.
    public let totalPages: Int?
    /// How many records the list says it has.
    public let totalRecords: Int?
    /// What has not been read, in words, such as "pages 2–4 of 4"; nil if nothing is missing.
    public let missing: String?
  }

  /// The elements of the main lists that were read.
  public internal(set) var records = 0
  /// The changes to the characters.
  public internal(set) var characters = CharacterChanges()
  /// The changes to each kind that has any, characters included.
  public internal(set) var kinds: [String: CharacterChanges] = [:]
  /// The changes to the edges.
  public internal(set) var edges = EdgeChanges()
  /// The changes to the studios.
  public internal(set) var studios = StudioChanges()
  /// How often a character had another name than it has elsewhere in this import.
  public internal(set) var conflicts = 0
  /// The elements that could not be used.
  public internal(set) var skipped = 0
  /// The characters known only by name that were merged into the one record with that name.
  public internal(set) var merges = 0
  /// The characters in this import's lists that no record or mention has yet described.
  public internal(set) var placeholders = 0
  /// The records that had the id, or lacking one the name, of an earlier record.
  public internal(set) var repeats = 0
  /// The names that were not merged because several characters have them.
  public internal(set) var ambiguousNames = 0
  /// The stored nodes that were known only by an address, and were merged into its record.
  public internal(set) var addressMerges = 0
  /// For each kind, how many of its `removed` were merged into another node, and so are not lost.
  public internal(set) var mergedByKind: [String: Int] = [:]
  /// How many of the removed edges only moved, because an end of theirs was merged.
  public internal(set) var movedEdges = 0
  /// How many of the records were edge rows.
  public internal(set) var edgeRows = 0
  /// The links and edge rows that repeated an earlier one's ends and relation.
  public internal(set) var repeatedEdges = 0
  /// The edges that are only the way back of an undirected link.
  public internal(set) var mirroredEdges = 0
  /// The tools whose way of writing a graph the input had.
  public internal(set) var dialects: [String] = []
  /// A collection, such as `wizards`, whose records are the characters for want of any others.
  public internal(set) var takenForCharacters: String?
  /// The halves of surrogate pairs, such as a cut emoji, that were read as U+FFFD.
  public internal(set) var replacedSurrogates = 0
  /// The references of guessed relations that fit no node, and so made no edge.
  package internal(set) var unmatchedGuesses = 0
  /// The source that it spoke for, and what other sources and the edits had to do with the result.
  public internal(set) var source = SourceReport()
  /// The first few changes, if the store keeps a history.
  public internal(set) var changes: [GraphChange] = []
  /// The first few of each thing that is counted.
  public internal(set) var examples = Examples()
  /// The keys that were read for each purpose.
  public internal(set) var keys = Keys()
  /// How each input was read. Pass it back in ``ImportOptions/mapping`` to have nothing guessed.
  public internal(set) var mapping: [Mapping] = []
  /// The first few fields that look like relations, and stay attributes.
  package internal(set) var leftFields: [LeftField] = []
  /// The first few keys that an object had twice. The last value counts.
  package internal(set) var repeatedKeys: [String] = []
  /// The records that share a name and not their fields with an earlier one, and were kept apart.
  package internal(set) var namesakes = 0
  /// The links whose list of ends had fewer than two, and so made no edge.
  package internal(set) var linksWithoutEnds = 0
  /// Nil unless the input has page facts.
  public internal(set) var pages: Pages?
  /// For an address: the requests that were made, retries and redirects included.
  public internal(set) var requests: Int?
  /// For an address: the references that the server does not have.
  public internal(set) var unfetched: Int?
  /// For an address: the references that were not followed because they are on another origin.
  public internal(set) var foreignReferences: Int?
  /// Options that would probably get more out of this input.
  public internal(set) var remedies: [Setting] = []
  /// `remedies` as arguments of ``ImportOptions``, such as `relations: ["films=film"]`.
  public var suggestions: [String] { remedies.map(\.description) }
  /// The first few lists of objects that lie beside the records and were not imported.
  public internal(set) var unreadPaths: [String] = []
  /// The parts of a graph file that were left out, in words, such as its drawing.
  package internal(set) var omissions: [String] = []
  /// Options that matched nothing in the input.
  public internal(set) var unmatchedOptions: [Setting] = []
  /// Whether the store was left as it was.
  public internal(set) var dryRun = false

  /// Whether any node, edge or studio was added, updated or removed.
  public var hasChanges: Bool {
    characters != CharacterChanges() || !kinds.isEmpty || edges != EdgeChanges()
      || studios != StudioChanges()
  }

  mutating func count(
    _ change: WritableKeyPath<CharacterChanges, Int>, of kind: NodeKind, _ count: Int = 1
  ) {
    guard count > 0 else { return }
    kinds[kind.name, default: CharacterChanges()][keyPath: change] += count
    if kind == .character { characters[keyPath: change] += count }
  }
}

extension ImportReport {
  /// A report with these counts, for a preview or a mock.
  public init(
    records: Int, added: Int, updated: Int = 0, removed: Int = 0, edgesAdded: Int = 0,
    edgesRemoved: Int = 0
  ) {
    self.init()
    self.records = records
    edges = EdgeChanges(added: edgesAdded, removed: edgesRemoved)
    count(\.added, of: .character, added)
    count(\.updated, of: .character, updated)
    count(\.removed, of: .character, removed)
  }
}

/// How far an import has got.
public struct ImportProgress: Sendable, Hashable {
  /// How many bytes have been read so far.
  public internal(set) var bytesRead: Int64 = 0
  /// Nil when an input's size is not known, as for a pipe.
  public internal(set) var totalBytes: Int64?
  /// How many records have been read so far.
  public internal(set) var records = 0
  /// True while another writer has the database.
  public internal(set) var isWaiting = false
  /// True once everything is read, and the changes are being written.
  public internal(set) var isWriting = false
  /// Set only while an address is being fetched, which is before any record is read.
  public internal(set) var download: DownloadProgress?
}

extension Array {
  /// Appends an example, unless the report has enough of them.
  mutating func note(_ example: @autoclosure () -> Element, always: Bool = false) {
    if count < 5 || always { append(example()) }
  }

  /// As `note`, unless it is there already.
  mutating func noteOnce(_ example: Element) where Element: Equatable {
    if !contains(example) { note(example) }
  }
}
