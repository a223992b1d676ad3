import CharacterGraphSupport
import StreamingJSON

/// The values of one list of an input, column by column.
struct ListProfile {
  /// What the rows say about the collections that they and their references belong to.
  struct Signs {
    /// The collections of the rows' own addresses, and whether one of those ends in a number.
    var addressCollections: [String] = []
    var addressesAreNumbered = false
    /// The `__typename`s of the rows and of their friends.
    var typeNames: Set<String> = []
    var firstTypeName: String?
    /// The keys that hold addresses or typed objects, and the collections of those.
    var referenceKeys: Set<String> = []
    var referredCollections: Set<String> = []
    /// As `RecordSigns.family` gives them.
    var families: Set<String> = []
  }

  /// Keys that are data would otherwise make a column each.
  private static let mostColumns = 600
  private static let deepest = 3

  let path: String
  /// The Django model or the JSON:API type of its rows. A list has a profile for each.
  var collection: String?
  /// Whether its rows are the links of a graph document.
  var isGraphLinks = false
  private(set) var columns: [Column] = []
  private(set) var rowCount = 0
  private(set) var cellCount = 0
  /// The ids that the rows have from outside, as the members of an object have their keys.
  private(set) var outerIDs = Column(keys: [])
  /// Whether the rows are lists, whose columns are then called 0, 1 and 2.
  private(set) var rowsAreLists = false
  /// How many rows are only a string.
  private(set) var bareNameCount = 0
  /// The keys under which rows hold more rows, as the people in a tree hold their children.
  private(set) var treeKeys: [String] = []
  private(set) var signs = Signs()
  /// The columns under each column, by key. Those of the row itself are under -1.
  private var children: [Int: [String: Int]] = [:]
  private var objectCount = 0

  init(path: String, columnNames: [String] = []) {
    self.path = path
    columns = columnNames.map { Column(keys: [$0]) }
  }

  /// The column at a path, spelled exactly or else loosely.
  subscript(path: String) -> Column? {
    let loose = FieldPath(path).steps.joined(separator: ".").loose
    return columns.first { $0.path == path } ?? columns.first { $0.loosePath == loose }
  }

  /// The columns of the rows' own members that have one value in a row.
  var plainColumns: [Column] {
    columns.filter { $0.keys.count == 1 && $0.isSingle && $0.count > 0 }
  }

  func columns(under parent: Column) -> [Column] {
    columns.filter { $0.keys.count == parent.keys.count + 1 && $0.keys.starts(with: parent.keys) }
  }

  mutating func add(_ row: borrowing CSVRow) {
    for index in 0..<min(row.count, columns.count) where !row[index].isEmpty {
      let cell = row[index]
      if let json = CellText.list(cell),
        let list = try? json.withBytes({ try JSONDocument.parse($0) })
      {
        list.withFirst { add($0, to: index, row: rowCount, object: rowCount, isInList: false) }
      } else {
        columns[index].add(cell, row: rowCount, object: rowCount)
      }
    }
    (rowCount, cellCount) = (rowCount + 1, cellCount + row.count)
  }

  mutating func add(_ element: JSONNode, id: String? = nil) {
    let row = rowCount
    rowCount += 1
    id?.trimmed.withBytes { if !$0.isEmpty { outerIDs.add($0, row: row, object: row) } }
    rowsAreLists = rowsAreLists || element.isArray
    for (place, value) in element.elements.prefix(4).enumerated() {
      guard let index = column(String(place), under: -1) else { continue }
      add(value, to: index, row: row, object: row, isInList: false)
    }
    if element.isString, let index = column("name", under: -1) {
      bareNameCount += 1
      add(element, to: index, row: row, object: row, isInList: false)
    }
    guard element.isObject else { return }
    readSigns(of: element)
    var nested: [JSONNode] = []
    for (keyNode, value) in element.members {
      guard let key = keyNode.string, let index = column(key, under: -1) else { continue }
      if !value.isLeaf, holdsRows(value, under: key) {
        nested += value.isArray ? value.elements.filter(\.isObject) : [value]
      } else {
        add(value, to: index, row: row, object: row, isInList: false)
      }
    }
    for element in nested { add(element) }
  }

  /// Whether the items under a key have that key again, or earlier items did.
  private mutating func holdsRows(_ value: JSONNode, under key: String) -> Bool {
    let items = (value.isArray ? Array(value.elements.prefix(20)) : [value]).filter(\.isObject)
    guard !items.isEmpty else { return false }
    if treeKeys.contains(key) { return true }
    guard Self.isTree(items, under: key),
      !Relation.usual.contains(where: { $0.name == key.loose })
    else { return false }
    treeKeys.append(key)
    return true
  }

  /// Whether some item has, under the key that it stands under itself, more such items or none.
  static func isTree(_ items: [JSONNode], under key: String) -> Bool {
    items.contains { item in
      guard let inner = item[key],
        item.members.contains(where: { $0.value.isString || $0.value.isNumber })
      else {
        return false
      }
      return inner.isObject || (inner.isArray && inner.elements.allSatisfy(\.isObject))
    }
  }

  private mutating func add(_ node: JSONNode, to index: Int, row: Int, object: Int, isInList: Bool)
  {
    let value = node.unwrappedID
    cellCount += 1
    if value.isArray {
      columns[index].isList = true
      for item in value.elements where !item.isArray {
        add(item, to: index, row: row, object: object, isInList: true)
      }
    } else if value.isObject {
      addMembers(of: value, under: index, row: row, isInList: isInList)
    } else if value.isNumber {
      columns[index].add(value.source, row: row, object: object)
    } else {
      if value.isString { columns[index].hasStrings = true }
      value.withText { $0.isEmpty ? () : columns[index].add($0, row: row, object: object) }
    }
  }

  private mutating func addMembers(of object: JSONNode, under parent: Int, row: Int, isInList: Bool)
  {
    guard !object.isLeaf, columns[parent].keys.count < Self.deepest else { return }
    columns[parent].objectCount += 1
    objectCount += 1
    let number = objectCount
    // An object's keys may be the references, as in {"Bo": "brother"}.
    let keys = isInList ? nil : column(Mapping.RelationField.keys, under: parent)
    for (key, value) in object.members {
      if let keys {
        columns[keys].isInList = true
        add(key, to: keys, row: row, object: number, isInList: true)
      }
      guard let index = column(key.string ?? "", under: parent) else { continue }
      if isInList { columns[index].isInList = true }
      add(value, to: index, row: row, object: number, isInList: isInList)
    }
  }

  private mutating func column(_ key: String, under parent: Int) -> Int? {
    if let index = children[parent]?[key] { return index }
    // The rows' own keys may still come after nested ones have used up the rest.
    guard columns.count < Self.mostColumns * (parent < 0 ? 2 : 1), !key.loose.isEmpty else {
      return nil
    }
    children[parent, default: [:]][key] = columns.count
    columns.append(Column(keys: (parent < 0 ? [] : columns[parent].keys) + [key]))
    return columns.count - 1
  }

  private mutating func readSigns(of record: JSONNode) {
    let (type, own) = (RecordSigns.type(of: record), RecordSigns.address(of: record)?.string)
    if let family = RecordSigns.family(of: record) { signs.families.insert(family) }
    if let name = record["__typename"]?.string {
      signs.typeNames.insert(RecordSigns.collectionName(name))
      signs.firstTypeName = signs.firstTypeName ?? RecordSigns.collectionName(name)
    } else if type == nil, let name = RecordSigns.collection(of: record) {
      signs.addressCollections.noteOnce(name)
      let last = own?.utf8.last { $0 != UInt8(ascii: "/") }
      signs.addressesAreNumbered = signs.addressesAreNumbered || last?.isASCIIDigit == true
    }
    for (_, relationship) in record["relationships"].map({ Array($0.members) }) ?? []
    where type != nil {
      guard let data = relationship["data"] else { continue }
      signs.referenceKeys.insert("relationships")
      for item in data.isArray ? Array(data.elements) : [data] {
        if let name = item["type"]?.string {
          signs.referredCollections.insert(RecordSigns.collectionName(name))
        }
      }
    }
    References.of(record) { references in
      for (keyNode, value) in record.members where own != nil || !value.isLeaf {
        guard let key = keyNode.string,
          case .items(let items) = references.content(of: value, key: key), let list = items.value
        else { continue }
        note(list.isArray ? Array(list.elements) : [list], areEdges: items.areEdges, under: key)
      }
    }
  }

  private mutating func note(_ references: [JSONNode], areEdges: Bool, under key: String) {
    let isUsual = Relation.usual.contains { $0.plainKeys.contains { $0.loose == key.loose } }
    if !isUsual { signs.referenceKeys.insert(key) }
    for reference in references {
      let item = areEdges ? reference["node"] ?? reference : reference
      guard
        let name = RecordSigns.collection(of: item)
          ?? item.withText({ Address($0)?.collection?.string.lowercased() })
      else { continue }
      if isUsual, item["__typename"] != nil { signs.typeNames.insert(name) }
      signs.referredCollections.insert(name)
    }
  }
}
