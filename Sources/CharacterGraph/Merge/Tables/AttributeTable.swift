import CharacterGraphSupport
import StreamingJSON

/// The attributes that an import gives its nodes, as an `AttributeLog` for each.
///
/// Once they take much memory, a long object goes to a scratch file, and its log has only its number
/// there, in digits. So biographies do not make memory follow the size of the input.
struct AttributeTable: ~Copyable {
  /// Which of a node's logs.
  enum Part: Int, CaseIterable {
    /// What the input sets.
    case stated
    /// What only fills gaps, since it is of mentions after a record.
    case fillers
    /// What mentions set before the first record.
    case early
  }

  /// A node's logs. 0 is for a node that has none.
  typealias Index = UInt32

  struct Log: BitwiseCopyable {
    var slot = Slot()
    /// How long its first object is, and how long all of it would be in memory.
    var size: UInt32 = 0
    var total: UInt32 = 0
  }

  private static let longObject = 1 << 10

  private let memoryLimit: Int
  private var logs = FlatArray(repeating: Log(), count: Part.allCases.count)
  private var text = Pool<UInt8>()
  private var spool: Spool
  private var spooled: [Range<Int64>] = []
  private var lastRead = FlatArray<UInt8>()

  /// - Parameter folder: Where the scratch file goes.
  init(folder: String, memoryLimit: Int = 24 << 20) {
    spool = Spool(in: folder)
    self.memoryLimit = memoryLimit
  }

  /// `object` must not be the table's own.
  @inline(__always)
  mutating func add(_ object: Bytes, overwriting: Bool, to index: inout Index) throws {
    if index == 0 {
      index = Index(logs.count)
      logs.append(repeating: Log(), count: Part.allCases.count)
    }
    let place = Int(index) + (overwriting ? Part.stated : .fillers).rawValue
    let change: AttributeLog.Change = overwriting ? .set : .fill
    guard !AttributeLog.isRedundant(change, object, after: text.bytes(logs[place].slot)) else {
      return
    }
    if !logs[place].slot.isEmpty { text.append(change.rawValue, to: &logs[place].slot) }
    try append(object, toLog: place)
    if logs[place].total > 3 * Int(logs[place].size) + 256 { try apply(log: place) }
  }

  /// For a node's first record: what has been set so far is early.
  mutating func beginRecord(of index: Index) {
    logs.elements.swapAt(Int(index) + Part.stated.rawValue, Int(index) + Part.early.rawValue)
  }

  /// With every change made. It is valid until the table is next used.
  @inline(__always)
  mutating func object(_ part: Part, of index: Index) throws -> Bytes? {
    guard index != 0 else { return nil }
    let place = Int(index) + part.rawValue
    if logs[place].total > logs[place].size { try apply(log: place) }
    guard let entry = text.bytes(logs[place].slot) else { return nil }
    guard let object = try spooledObject(entry) else { return entry }
    lastRead.truncate(to: 0)
    object.withBytes { lastRead.append($0) }
    return lastRead.bytes
  }

  private mutating func append(_ object: Bytes, toLog place: Int) throws {
    if logs[place].total == 0 { logs[place].size = UInt32(object.count) }
    logs[place].total = UInt32(clamping: Int(logs[place].total) + object.count)
    guard object.count >= Self.longObject, text.size + object.count > memoryLimit else {
      return text.append(object.buffer, to: &logs[place].slot)
    }
    let start = spool.count
    try Self.translatingErrors { try spool.append(UnsafeRawBufferPointer(object.buffer)) }
    String(spooled.count).withBytes { text.append($0.buffer, to: &logs[place].slot) }
    spooled.append(start..<spool.count)
  }

  private mutating func apply(log place: Int) throws {
    guard let log = text.bytes(logs[place].slot) else { return }
    let object = try AttributeLog.apply(log) { entry in
      let object = try spooledObject(entry)
      return try? object?.withBytes { try JSONDocument.parse($0) } ?? JSONDocument.parse(entry)
    }
    try AttributeLog.requireWithinLimit(object.count, of: "one character")
    logs[place].slot.truncate(to: 0)
    logs[place].total = 0
    try object.withBytes { try append($0, toLog: place) }
  }

  /// Nil if the entry is itself the object.
  private func spooledObject(_ entry: Bytes) throws -> [UInt8]? {
    guard entry[0].isASCIIDigit, let number = Int(entry.string) else { return nil }
    return try Self.translatingErrors { try spool.read(spooled[number], atMost: .max) }
  }

  private static func translatingErrors<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let error as SystemError {
      throw GraphError(cannot: "keep a temporary copy of", "the attributes", because: error)
    }
  }
}
