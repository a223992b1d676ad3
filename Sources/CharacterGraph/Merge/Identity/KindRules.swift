import CharacterGraphSupport

/// Decides the kind of each record and mention, from its mapping and from its collection.
///
/// A collection is what a record says it belongs to: its type, or `people` in `…/people/1`.
struct KindRules: ~Copyable {
  /// An index into the collections that have been met; 0 is none.
  typealias Collection = UInt32

  /// What a list says about the kind of its items.
  struct Context: BitwiseCopyable {
    /// The kind of an item that gives no other.
    var space: SpaceIndex
    /// Whether an option named it, so that no collection can overrule it.
    var isGiven = false
    /// Whether an item's collection is its kind, even if the store has never met it.
    var infers = false
  }

  private struct Entry {
    let name: String
    var space: SpaceIndex?
    /// Whether earlier records of it were taken for characters, for want of any other kind.
    var wasTakenForCharacters = false
  }

  private let stored: [String: NodeKind?]
  private var entries = [Entry(name: "")]
  private var indexes: [String: Collection] = [:]
  private var spellings = TextTable()
  private var bySpelling: [Collection] = [0]
  /// Where the main records go that say nothing themselves: with the record before them.
  private(set) var main: Context
  private var mapped: Parcel.Kinds?
  private var hasSeenRecord = false
  /// The collections to remember, each with its kind.
  private(set) var learned: [String: NodeKind?] = [:]

  init(_ draft: inout Draft) throws {
    stored = try draft.nodes.store.collections()
    main = Context(
      space: draft.nodes.spaces.index(of: draft.options.kind ?? .character),
      isGiven: draft.options.kind != nil, infers: draft.options.allRelations)
  }

  /// Takes up what the mapping says about the next parcel.
  mutating func begin(_ kinds: Parcel.Kinds, _ draft: inout Draft) {
    guard kinds != mapped else { return }
    mapped = kinds
    main = Context(
      space: draft.nodes.spaces.index(of: kinds.kind ?? .character), isGiven: kinds.kind != nil,
      infers: kinds.infers)
  }

  func name(of collection: Collection) -> String { entries[Int(collection)].name }

  /// Whether two collections can be one list under two names, as `film` and `films` are.
  static func areAlike(_ one: String, _ other: String) -> Bool {
    one == other || one + "s" == other || one == other + "s"
      || [one, other].allSatisfy(RecordSigns.characterCollections.contains)
  }

  @inline(__always)
  mutating func collection(
    of character: RecordBatch.Appearance, _ batch: borrowing RecordBatch, _ draft: inout Draft
  ) -> Collection {
    if !character.type.isEmpty { return collection(spelled: batch[character.type], &draft) }
    guard !character.address.isEmpty else { return 0 }
    return collection(spelled: Address(batch[character.address])?.collection, &draft)
  }

  mutating func collection(spelled spelling: Bytes?, _ draft: inout Draft) -> Collection {
    let number = Int(spellings.add(spelling))
    guard number == bySpelling.count, let spelling else { return bySpelling[number] }
    let name = RecordSigns.collectionName(spelling.string)
    if indexes[name] == nil, !name.isEmpty {
      indexes[name] = Collection(entries.count)
      entries.append(
        Entry(
          name: name, space: stored[name]?.map { draft.nodes.spaces.index(of: $0) },
          wasTakenForCharacters: stored[name] == .some(nil)))
    }
    bySpelling.append(indexes[name] ?? 0)
    return bySpelling[number]
  }

  /// The space of a record in a main list.
  @inline(__always)
  mutating func space(
    ofRecordIn collection: Collection, _ draft: inout Draft
  ) -> SpaceIndex {
    guard collection != 0 else {
      hasSeenRecord = true
      return main.space
    }
    if main.isGiven, entries[Int(collection)].space != main.space {
      learn(collection, is: main.space, draft)
    }
    var context = main
    if !context.isGiven { context.space = 0 }
    main.space = space(of: collection, in: context, &draft)
    if !hasSeenRecord {
      hasSeenRecord = true
      let entry = entries[Int(collection)]
      if entry.space == nil, !entry.wasTakenForCharacters { learned[entry.name] = .some(nil) }
    }
    return main.space
  }

  /// The space of a mention, a reference, or a record that only came along.
  mutating func space(
    of collection: Collection, in context: Context, _ draft: inout Draft
  ) -> SpaceIndex {
    guard collection != 0 else { return context.space }
    if let known = entries[Int(collection)].space { return context.isGiven ? context.space : known }
    guard context.isGiven || context.infers else { return context.space }
    let entry = entries[Int(collection)]
    if !context.isGiven, mapped?.takenForCharacters.contains(entry.name) == true {
      if !entry.wasTakenForCharacters { learned[entry.name] = .some(nil) }
      return 0
    }
    let areCharacters = RecordSigns.characterCollections.contains(entry.name)
    let space =
      context.isGiven
      ? context.space : areCharacters ? 0 : draft.nodes.spaces.index(of: NodeKind(entry.name))
    learn(collection, is: space, draft)
    return space
  }

  /// Remembers what an export, or the guesser, says some collections are.
  mutating func learn(_ collections: [String: NodeKind?]) {
    learned.merge(collections.filter { stored[$0.key] ?? nil == nil && stored[$0.key] != $0.value })
    { own, _ in own }
  }

  /// Whether a node of this collection may be stored as a character from before it had a kind.
  func mayBeStoredAsCharacter(_ collection: Collection) -> Bool {
    entries[Int(collection)].wasTakenForCharacters
  }

  private mutating func learn(
    _ collection: Collection, is space: SpaceIndex, _ draft: borrowing Draft
  ) {
    entries[Int(collection)].space = space
    learned[name(of: collection)] = draft.nodes.spaces[space].kind
  }
}
