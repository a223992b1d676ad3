import CharacterGraphSupport
import StreamingJSON

// The lists beside the main one: a graph's links, and any others that the mapping names.
extension DocumentReader {
  /// Returns false, and reads nothing, if the value is not a graph's links.
  mutating func readLinks(at keys: [String], of graph: inout GraphEnvelope?) throws -> Bool {
    guard graph != nil, let key = keys.last, reader.isAtArray || reader.isAtObject,
      key == "adjacency" || Vocabulary.linkKeys.contains(key.loose)
        || mapping.links.first?.path.loose == Route.path(keys).loose,
      !mapping.records.contains(where: { $0.path == Route.path(keys) }),
      let start = try reader.preview(limit: 64 << 10), start.withFirst(GraphEnvelope.areLinks)
    else { return false }
    start.withFirst { graph?.look(atLinks: $0, under: key) }
    let (dialect, path) = (graph?.dialect ?? .nodeLink, Route.path(keys))
    try readElements {
      key == "adjacency" ? .neighbors($0, of: nil) : .links($0, dialect, path: path)
    }
    return true
  }

  /// Returns false, and reads nothing, if the mapping has no list at or under these keys.
  mutating func readSideLists(at keys: [String]) throws -> Bool {
    let here = Route.path(keys).loose
    guard reader.isAtArray || reader.isAtObject else { return false }
    if let path = sidePaths.first(where: { $0.loose == here }) {
      try reader.enter()
      while try reader.next() {
        let place = reader.key.map { RecordSetting.Place.keyed(by: $0, isGuessed: false) }
        let setting = RecordSetting(path: path, place: place ?? .listed)
        try emit(.records(reader.readBatch(size: batchSize), setting))
      }
      return true
    }
    guard reader.isAtObject, sidePaths.contains(where: { $0.loose.hasPrefix(here + ".") }) else {
      return false
    }
    try reader.enter()
    while try reader.next(), let key = reader.key {
      guard try !readSideLists(at: keys + [key]) else { continue }
      try readOtherField { try $0.noteUnread(keys + [key], $1) }
    }
    return true
  }

  /// Notes a list of objects that is not read. Links that the guess never saw are an error.
  mutating func noteUnread(_ keys: [String], _ value: JSONNode) throws {
    guard let first = value.elements.first(where: { $0.isObject || $0.isArray }),
      !PageStatus.isErrorKey(keys.last ?? ""), !PageFacts.isPager(key: keys.last ?? "", value)
    else { return }
    let path = Route.describe(keys)
    if plan.grounds?.seenPaths.contains(Route.path(keys)) == false,
      GraphDialect.ends.prefix(3).contains(where: { first[$0] != nil && first[$1] != nil })
    {
      throw Doubt(
        message: "links turn up at \(path), too late to be guessed",
        advice: "Import it twice: with \(.records, setting.path), and with \(.records, path)."
      ).error(in: file, at: reader.location)
    }
    findings.unreadPaths.noteOnce(path)
  }
}
