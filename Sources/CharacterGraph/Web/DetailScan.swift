import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The one record that a reference gave, taken out of any envelope.
struct DetailScan: Sendable {
  /// How many objects deep an envelope may be, as in `data.results`.
  private static let deepestEnvelope = 4

  /// A JSON array of that record, which leaves the import nothing to guess.
  private(set) var text = Data("[".utf8)
  private(set) var leads = Leads()

  init(_ input: ImportInput, address: String, reading: PageReading, until stop: Cancellation) throws
  {
    try input.withJSON(until: stop) { json in
      guard try json.next() else { throw GraphError(.invalidInput, "\(input.name) is empty") }
      let document = try json.read()
      var finder = RecordFinder(reading.vocabulary)
      try document.withFirst { top in
        guard try !json.next(), let record = Self.record(in: top, at: address, &finder),
          !PageStatus.isErrorPage(record)
        else {
          let status = PageStatus(top)
          let complaint = (status.errors ?? status.failure).map { ", only an error: \($0)" }
          throw GraphError(.invalidInput, "\(input.name) is not one record\(complaint ?? "")")
        }
        text += record.source.buffer
        text += "]".utf8
        leads.read(record, at: address)
      }
    }
  }

  private static func record(in top: JSONNode, at address: String, _ finder: inout RecordFinder)
    -> JSONNode?
  {
    var own = AddressSet()
    own.insert(address)
    func isAtAddress(_ node: JSONNode) -> Bool {
      Leads.ownAddress(of: node).map(own.contains) == true
    }
    var level = [top]
    for _ in 0...deepestEnvelope {
      let objects = level.compactMap(alone)
      let records = objects.filter { finder.isRecord($0) }
      if let record = records.first(where: isAtAddress) ?? (records.count == 1 ? records[0] : nil) {
        // A wrapper may have an id of its own, but it has neither the name nor the address.
        let isNamed = (Vocabulary.nameKeys + Vocabulary.standInKeys)
          .contains { record[loosely: $0] != nil }
        guard !isNamed, !isAtAddress(record) else { return record }
        return members(of: record).first { isAtAddress($0) && finder.isRecord($0) } ?? record
      }
      guard records.isEmpty else { return nil }
      level = objects.flatMap(members)
    }
    return nil
  }

  /// An object, or the only one of a list.
  private static func alone(_ value: JSONNode) -> JSONNode? {
    let items = value.isArray ? Array(value.elements.prefix(2)) : [value]
    return items.count == 1 && items[0].isObject ? items[0] : nil
  }

  /// Those that could hold the record.
  private static func members(of envelope: JSONNode) -> [JSONNode] {
    envelope.members.filter { key, _ in
      let name = key.string ?? ""
      return name != "included" && PagingKey(name) != .group && !PageStatus.isErrorKey(name)
    }.map(\.value)
  }
}
