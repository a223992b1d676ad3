import CharacterGraphSupport

/// What a decoder found in one piece of input, flattened into events in document order.
///
///     {"id": 1, "friends": [{"id": 2}, 3]}
///
/// becomes `character(1)`, `beginList`, `character(2)`, `reference(3)`, `endList`. A list belongs
/// to the character just before it. Text lies in one buffer, so nothing here is allocated singly.
struct RecordBatch: ~Copyable {
  /// A stretch of `text`.
  struct Span: BitwiseCopyable {
    static var none: Span { Span(start: 0, count: 0) }

    let start: UInt32
    let count: UInt32

    var isEmpty: Bool { count == 0 }
  }

  enum ID: BitwiseCopyable {
    case integer(Int64)
    case text(Span)
  }

  enum Field: BitwiseCopyable {
    case absent
    case null
    case text(Span)

    var span: Span? { if case .text(let span) = self { span } else { nil } }
  }

  /// A record or a mention.
  struct Appearance: BitwiseCopyable {
    /// Nil when it is known by name.
    var id: ID?
    var name = Field.absent
    var avatar = Field.absent
    /// A JSON object.
    var attributes = Span.none
    /// Its own address.
    var address = Span.none
    /// What it says it is: a `__typename`, a JSON:API `type` or a Django `model`.
    var type = Span.none
    /// The offset of its first byte in the input's text.
    var offset: UInt32
    var isRecord: Bool
    /// Whether `name` is only a title or a label.
    var nameIsStandIn = false
    /// Whether the real name is stated as null, beside a stand-in.
    var clearsName = false
    var idIsURL = false
    /// Whether its id was made up, to tell it from an earlier character that is known by its name.
    var hasNamesake = false
    /// Whether its id is only its place among a graph's nodes.
    var idIsIndex = false
    /// Whether an option has passed over the `id` that a graph's links would refer to.
    var hasUnusedID = false
  }

  enum ListMode: BitwiseCopyable {
    /// A record's whole list.
    case replace
    /// A record's whole list, unless this import has had earlier pages of it.
    case lastPage
    /// Part of a record's list.
    case add
    /// More of the list that the same node had just before, in the same mode.
    case continuation
    /// A mention's list.
    case addUnlessStated
  }

  /// One end of a link.
  struct End: BitwiseCopyable {
    enum Form: BitwiseCopyable {
      /// An id, unless the nodes have none and it spells a number.
      case text
      /// An id or an index.
      case number
      case id
      case index
    }

    var id: ID
    var form: Form
  }

  /// A graph's link, or an edge row.
  struct Link: BitwiseCopyable {
    enum Direction: BitwiseCopyable { case unstated, oneWay, bothWays }

    var source: End
    var target: End
    /// An index into the parcel's relations.
    var relation: Int32
    var attributes: Span
    var direction = Direction.unstated
    var offset: UInt32
  }

  enum Event: BitwiseCopyable {
    /// An index into `appearances`.
    case character(Int32)
    /// A bare id.
    case reference(ID)
    /// The attributes of the edge to the next character or reference.
    case edgeAttributes(Span)
    /// An index into the parcel's relations.
    case beginList(relation: Int32, ListMode)
    case beginStudios(ListMode)
    case endList
    case studio(Span)
    /// An element of `nodes` that is no character, and still takes up an index.
    case gap
  }

  var events = FlatArray<Event>()
  var appearances = FlatArray<Appearance>()
  var links = FlatArray<Link>()
  var exported = ExportBatch()
  var text = FlatArray<UInt8>()

  @inline(__always)
  subscript(span: Span) -> Bytes {
    text.bytes.part(Int(span.start)..<Int(span.start) &+ Int(span.count))
  }

  @inline(__always)
  subscript(id: ID) -> RawID {
    switch id {
    case .integer(let integer): .integer(integer)
    case .text(let span): .text(self[span])
    }
  }

  /// All that has been appended to `text` since it was `start` bytes long.
  @inline(__always)
  func span(from start: Int) -> Span {
    Span(start: UInt32(start), count: UInt32(text.count &- start))
  }

  @inline(__always)
  mutating func add(_ bytes: Bytes) -> Span {
    let start = text.count
    text.append(bytes)
    return span(from: start)
  }

  mutating func add(_ string: String) -> Span { string.withBytes { add($0) } }

  /// Text that spells an integer is that integer, and no text is no id.
  @inline(__always)
  func id(spelled span: Span) -> ID? {
    guard !span.isEmpty else { return nil }
    return Int64(canonical: self[span]).map(ID.integer) ?? .text(span)
  }

  @inline(__always)
  mutating func append(_ character: Appearance) {
    events.append(.character(Int32(appearances.count)))
    appearances.append(character)
  }
}
