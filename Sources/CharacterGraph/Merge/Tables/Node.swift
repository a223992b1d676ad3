import CharacterGraphSupport

/// A node that an import has met, as it will be stored.
struct Node: BitwiseCopyable {
  /// What has happened to it in this import.
  struct Marks: OptionSet, BitwiseCopyable {
    let rawValue: UInt16

    /// It was read from the store, where `key` is its row.
    static let stored = Marks(rawValue: 1 << 0)
    /// Something was written to it, so it may differ from its row.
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
    /// It is counted in the report as updated.
    static let updated = Marks(rawValue: 1 << 9)
    /// It has been given its place in a whole list.
    static let placed = Marks(rawValue: 1 << 10)
    /// A link, or a list that is no guess, refers to it.
    static let listed = Marks(rawValue: 1 << 11)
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
  var space: SpaceIndex = 0
  /// An `AttributeLog`.
  var attributes = Slot()
  var key: NodeKey = 0
  /// How much of `attributes` is the object itself, before the changes.
  var attributesSize: UInt32 = 0
  var firstList = ListIndex.none
  var namePlace = Place()
  /// What it says it is, as an index into the import's collections; 0 if that is not known.
  var collection: UInt32 = 0
  /// Its place among the records; 0 if it has none.
  var position = 0

  /// Whether it stays, though nothing but a bare id has spoken of it.
  var isPlaceholder: Bool { knownBy == .reference && !marks.contains(.absorbed) }
}
