import CharacterGraphSupport

/// A node that an import has met: who it is, and what the import says of it.
struct Node: BitwiseCopyable {
  /// What has happened to it in this import.
  struct Marks: OptionSet, BitwiseCopyable {
    let rawValue: UInt32

    /// It was read from the store, where `key` is its row.
    static let stored = Marks(rawValue: 1 << 0)
    /// Its name, its kind, its state or its position has changed.
    static let touched = Marks(rawValue: 1 << 1)
    /// The input names it, if only by a bare id.
    static let named = Marks(rawValue: 1 << 2)
    /// The input has a record or a mention of it.
    static let described = Marks(rawValue: 1 << 3)
    static let recorded = Marks(rawValue: 1 << 4)
    /// The input has given it a name, at `namePlace`.
    static let nameSeen = Marks(rawValue: 1 << 5)
    /// That name is not its `name`, and is kept aside.
    static let seenNameDiffers = Marks(rawValue: 1 << 6)
    static let renamed = Marks(rawValue: 1 << 7)
    /// It has been merged into another.
    static let absorbed = Marks(rawValue: 1 << 8)
    /// It has been given its place in a whole list.
    static let placed = Marks(rawValue: 1 << 10)
    /// A link, or a list that is no guess, refers to it.
    static let listed = Marks(rawValue: 1 << 11)
    /// A record or a mention has given its id.
    static let idSeen = Marks(rawValue: 1 << 12)
    /// The input sets its name, or its avatar, and does not only fill a gap.
    static let nameSet = Marks(rawValue: 1 << 13)
    static let avatarSet = Marks(rawValue: 1 << 14)
    /// It is a node of a graph document, which has all its links.
    static let inGraph = Marks(rawValue: 1 << 15)
    /// An export has its dossier.
    static let exported = Marks(rawValue: 1 << 16)
    /// As in `NodeRow.Standing`.
    static let own = Marks(rawValue: 1 << 17)
    static let edited = Marks(rawValue: 1 << 18)
    static let sharesName = Marks(rawValue: 1 << 19)
    /// Only a mention before its first record has set its avatar.
    static let avatarIsEarly = Marks(rawValue: 1 << 20)
  }

  // A repeated mention reads only the fields down to `state`, which share a cache line or two.
  var integerID: Int64 = 0
  /// Empty for an integer id.
  var textID = Slot()
  var name = Slot()
  var avatar = Slot()
  var marks: Marks = []
  var knownBy = KnownBy.reference
  var state: NodeState = []
  var statedNameState: NodeState = []
  var space: SpaceIndex = 0
  var attributes: AttributeTable.Index = 0
  var key: NodeKey = 0
  /// The index of the input that has its first record or, lacking one, first named it.
  var input: UInt32 = 0
  /// Counts up with each record, so that the later of two can be told.
  var lastRecord: UInt32 = 0
  var firstList = ListIndex.none
  var namePlace = Place()
  /// Its place among its source's records.
  var position: Int?
  /// What it says it is, as an index into the import's collections; 0 if that is not known.
  var collection: UInt32 = 0

  /// Whether it stays, though nothing but a bare id has spoken of it.
  var isPlaceholder: Bool { knownBy == .reference && !marks.contains(.absorbed) }
}
