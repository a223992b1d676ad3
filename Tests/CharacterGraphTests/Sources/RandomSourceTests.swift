import CharacterGraphSupport
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct RandomSourceTests {
  @Test(arguments: 0..<40)
  func theStoreAgreesWithTheModel(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    var (store, model) = (try MemoryDatabase(), SourceModel())
    for step in 0..<14 {
      let (one, other) =
        model.ids.isEmpty ? (0, 0) : (random.pick(model.ids), random.pick(model.ids))
      let key = random.pick(["x", "y"])
      switch one == 0 ? 0 : random.number(0...13) {
      case 0...5: try load(into: store, &model, &random)
      case 6:
        guard case let sources = model.sources, !sources.isEmpty,
          case let source = random.pick(sources)
        else { break }
        try store.edit { try $0.dropSource(source) }
        model.drop(source)
      case 7, 8:
        let value = random.chance(0.3) ? nil : 9
        try store.edit { try $0.pin(one, key, toJSON: value.map(String.init)) }
        model.pins[one, default: [:]][key] = .some(value)
      case 9, 10:
        let isLinked = random.chance(0.5)
        try store.edit {
          if isLinked { try $0.pinLink(one, to: other) } else { try $0.pinUnlink(one, from: other) }
        }
        model.links[[one, other]] = isLinked
      case 11:
        try store.edit { try $0.revert(one) }
        model.revert(one)
      case 12:
        try store.edit { try $0.remove(one) }
        model.remove(one)
      default: store = try database(store.exported())
      }
      try #require(Set(try store.ids(.all)) == Set(model.ids.map(CharacterID.init)), "step \(step)")
      for id in model.ids {
        let details = try store.ask { try $0.details(of: CharacterID(id)) }
        try #require(
          try details.attributes.decode([String: Int].self) == model.fields(of: id),
          "step \(step), \(id)")
        try #require(
          Set(details.edges.map(\.target.id)) == Set(model.friends(of: id).map(CharacterID.init)),
          "step \(step), \(id)")
      }
    }
    #expect(try store.problems == [])
  }

  private func load(
    into store: MemoryDatabase, _ model: inout SourceModel, _ random: inout SeededRandom
  ) throws {
    let records = (1...6).shuffled(using: &random).prefix(random.number(1...4)).map { id in
      var record = SourceModel.Record(id: id)
      for key in ["x", "y"] where random.chance(0.6) { record.fields[key] = random.number(1...2) }
      if random.chance(0.6) {
        record.friends = Array((1...6).shuffled(using: &random).prefix(random.number(0...2)))
      }
      return record
    }
    let json = array(records.indices) { place in
      let record = records[place]
      let members = record.fields.sorted(by: <).map { ",\"\($0)\":\($1)" }
      return
        "{\"id\":\(record.id)\(members.joined())\(record.friends.map { ",\"friends\":" + $0.jsonText } ?? "")}"
    }
    var options = ImportOptions(append: random.chance(0.2), sync: random.chance(0.4), force: true)
    (options.sourceName, options.mapping) = (
      random.pick(["a", "b", "c"]), [Mapping(records: [.usual()])]
    )
    try store.load(json, options: options)
    model.load(records, as: options.sourceName ?? "", append: options.append, sync: options.sync)
  }

  /// Names, links and merges, which the model leaves out.
  @Test(arguments: 0..<30)
  func undoingGivesTheExportThatThereWas(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let store = try MemoryDatabase()
    var exports = [try store.exported()]
    for _ in 0..<12 {
      if exports.count > 1, random.chance(0.2) {
        _ = try store.write(WriteRequest()) { try $0.undo() }
        exports.removeLast()
      } else {
        try change(store, &random)
        if try store.ask({ try $0.history().count }) == exports.count {
          exports.append(try store.exported())
        }
      }
      try #require(try store.exported() == exports.last)
      try #require(try store.problems == [])
    }
    #expect(try database(store.exported()).exported() == store.exported())
    for export in exports.dropLast().reversed() {
      #expect(throws: Never.self) { try store.ask { try $0.changes() } }
      _ = try store.write(WriteRequest()) { try $0.undo() }
      try #require(try store.exported() == export)
    }
    #expect(try store.problems == [])
  }

  private func change(_ store: MemoryDatabase, _ random: inout SeededRandom) throws {
    let (names, ids) = (["Ann", "Bo", "Cy", "Di", "Ed"], try store.ids(.all))
    func end() -> String {
      random.chance(0.5) ? "\(random.number(0...4))" : random.pick(names).jsonText
    }
    guard ids.count > 1, random.chance(0.5) else {
      var options = ImportOptions(append: random.chance(0.2), sync: random.chance(0.3), force: true)
      options.sourceName = random.pick([nil, "a", "b"])
      let isRows = random.chance(0.4)
      if isRows { options.directed = random.chance(0.5) }
      let json = array((0...4).shuffled(using: &random).prefix(random.number(1...3))) { id in
        guard !isRows else {
          return #"{"source":\#(end()),"target":\#(end()),"w":\#(random.number(1...2))}"#
        }
        let lead = random.chance(0.7) ? #""id":\#(id),"# : ""
        return
          #"{\#(lead)"name":"\#(names[id])","x":\#(random.number(7...8)),"studio":"s\#(id)","friends":[\#(end())]}"#
      }
      let job = ImportJob([.bytes(Array(json.utf8), name: "in.json")], options: options)
      _ = try store.run([job], command: "import", cancellation: Cancellation()) { _ in }
      return
    }
    let (one, other, sources) = (
      random.pick(ids), random.pick(ids), try store.ask { try $0.sources() }
    )
    try store.write(WriteRequest(command: "edit")) { transaction in
      try GraphEditor.edit(transaction) { editor in
        switch random.number(0...9) {
        case 0: try editor.pin(one, "name", to: "Zed")
        case 1: try editor.pinLink(one, to: other, undirected: random.chance(0.5))
        case 2: try editor.pinUnlink(one, from: other)
        case 3: try editor.remove(one)
        case 4: try editor.pinRemoval(of: one)
        case 5: try editor.dropPins(of: one)
        case 6: try editor.revert(one)
        case 7: if !sources.isEmpty { try editor.dropSource(random.pick(sources).name) }
        default: if one != other { try editor.merge(other, into: one) }
        }
      }
    }
  }
}
