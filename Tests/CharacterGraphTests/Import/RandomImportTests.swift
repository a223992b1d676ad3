import TestSupport
import Testing

@testable import CharacterGraph

/// A record or a mention. An absent key is a missing entry, and null is nil.
private struct Sample {
  enum Item {
    case id(Int)
    case character(Sample)
  }

  let id: Int
  var fields: [String: String?] = [:]
  var lists: [(relation: String, items: [Item]?)] = []
  var studios: [String]?

  init(depth: Int, using random: inout SeededRandom) {
    id = random.number(1...7)
    for key in ["name", "avatarPath", "x", "y"] where random.chance(0.4) {
      fields[key] = .some(random.chance(0.2) ? nil : "v\(random.number(1...3))")
    }
    for relation in ["friends", "allies"] where depth < 3 && random.chance(0.4) {
      let items: [Item] = (0..<random.number(0...3)).map { _ in
        random.chance(0.4)
          ? .id(random.number(1...9)) : .character(Sample(depth: depth + 1, using: &random))
      }
      lists.append((relation, random.chance(0.1) ? nil : items))
    }
    if random.chance(0.3) {
      studios = (0..<random.number(0...2)).map { _ in "s\(random.number(1...3))" }
    }
  }

  var json: String {
    var members =
      fields.sorted { $0.key < $1.key }.map { "\"\($0)\":\($1.jsonText)" } + ["\"id\":\(id)"]
    for (relation, items) in lists {
      let texts = items?.map { item in
        switch item {
        case .id(let id): id % 2 == 0 ? "\(id)" : "\"\(id)\""
        case .character(let sample): sample.json
        }
      }
      members.append(
        "\"\(relation)\":" + (texts.map { "[\($0.joined(separator: ", "))]" } ?? "null"))
    }
    if let studios { members.append("\"studios\":\(studios.jsonText)") }
    return "{\(members.joined(separator: ",\n"))}"
  }
}

/// The merge rules, as plainly as they can be written.
private struct Model {
  struct Character: Equatable {
    var hasRecord = false
    var fields: [String: String?] = [:]
    var lists: [String: [String]] = [:]
    var statedLists: Set<String> = []
  }

  var characters: [Int: Character] = [:]

  mutating func apply(_ sample: Sample, isRecord: Bool, append: Bool) {
    var character = characters[sample.id] ?? Character()
    for (key, value) in sample.fields
    where isRecord || (value != nil && (!character.hasRecord || character.fields[key] == nil)) {
      character.fields[key] = .some(value)
    }
    character.hasRecord = character.hasRecord || isRecord
    characters[sample.id] = character

    func begin(_ list: String) -> Bool {
      if isRecord, !append {
        characters[sample.id]?.lists[list] = []
        characters[sample.id]?.statedLists.insert(list)
      }
      return isRecord || append || characters[sample.id]?.statedLists.contains(list) == false
    }
    func add(_ item: String, to list: String) {
      guard characters[sample.id]?.lists[list]?.contains(item) != true else { return }
      characters[sample.id]?.lists[list, default: []].append(item)
    }
    if let studios = sample.studios, begin("studios") {
      for studio in studios { add(studio, to: "studios") }
    }
    for case (let relation, let items?) in sample.lists {
      let adds = begin(relation)
      for item in items {
        switch item {
        case .id(let id):
          characters[id] = characters[id] ?? Character()
          if adds { add("\(id)", to: relation) }
        case .character(let mention):
          if adds { add("\(mention.id)", to: relation) }
          apply(mention, isRecord: false, append: append)
        }
      }
    }
  }

  var edges: [String] {
    characters.sorted { $0.key < $1.key }.flatMap { id, character in
      ["allies", "friends"].flatMap { relation in
        (character.lists[relation] ?? []).map { "\(id)|\(relation)|\($0)|" }
      }
    }
  }
}

@Suite struct RandomImportTests {
  @Test(arguments: 0..<60)
  func importsAgreeWithTheModel(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let store = try database()
    var model = Model()
    for _ in 0..<4 {
      let records = (0..<random.number(1...6)).map { _ in Sample(depth: 0, using: &random) }
      let texts = records.map(\.json)
      let text = random.pick([
        "{\"results\":[\(texts.joined(separator: ","))]}", texts.joined(separator: "\n"),
        texts.map { "[\($0)]" }.joined(),
      ])
      var options = ImportOptions(append: random.chance(0.2), force: true)
      // With no guesses, a field that only mentions have stays theirs.
      options.mapping = [
        Mapping(records: [.usual(at: text.hasPrefix("{\"results") ? "results" : ".")])
      ]
      options.chunkSize = random.pick([3, 17, 100, 65_536])
      options.batchSize = random.pick([0, 50, 300, 65_536])

      let before = model
      for record in records { model.apply(record, isRecord: true, append: options.append) }
      let report = try store.load(text, options: options)
      #expect(report.characters.added == model.characters.count - before.characters.count)
      #expect(report.edges.added == Set(model.edges).subtracting(before.edges).count)
      #expect(report.edges.removed == Set(before.edges).subtracting(model.edges).count)
      #expect(try store.edges == model.edges)
      for (id, expected) in model.characters {
        let details = try store.ask { try $0.details(of: CharacterID(id)) }
        #expect(details.character.name == expected.fields["name"] ?? nil)
        #expect(details.character.avatarPath == expected.fields["avatarPath"] ?? nil)
        #expect(
          try details.attributes.decode([String: String?].self)
            == expected.fields.filter { $0.key.count == 1 })
        #expect(details.studios == expected.lists["studios"] ?? [])
      }

      let state = try store.exported()
      #expect(try !store.load(text, options: options).hasChanges)
      #expect(try store.exported() == state)
    }
    #expect(try store.problems == [])
  }

  /// Characters known by name, bare names and removals, which the model leaves out.
  @Test(arguments: Array(0..<60) + [304, 901, 1531])
  func mergesByNameKeepTheStoreSound(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let names = ["Ann", "Bo", "Cy", "Di", "Ed"]
    func spelling() -> String {
      random.chance(0.3) ? random.pick(names).lowercased() : random.pick(names)
    }
    func character(depth: Int) -> String {
      let id = random.number(0...4)
      var members = [
        random.chance(0.5) ? #""id":\#(id),"name":"\#(names[id])""# : #""name":"\#(spelling())""#
      ]
      // Two records with no id are two characters if their fields differ.
      if random.chance(0.4), case let x = random.number(1...3) {
        members.append(#""x":\#(members[0].hasPrefix(#""id""#) ? x : 0)"#)
      }
      if random.chance(0.2) { members.append(#""studio":"s\#(random.number(1...2))""#) }
      if depth < 2, random.chance(0.6) {
        let items = array(0..<random.number(0...3)) { _ in
          random.chance(0.5) ? "\"\(spelling())\"" : character(depth: depth + 1)
        }
        members.append(#""friends":\#(items)"#)
      }
      return "{\(members.joined(separator: ","))}"
    }

    let store = try database()
    for _ in 0..<3 {
      let text = array(0..<random.number(1...3)) { _ in character(depth: 0) }
      let options = ImportOptions(
        append: random.chance(0.15), sync: random.chance(0.15), force: true)
      let before = try (store.characters.count, store.edges.count)
      let report = try store.load(text, options: options)
      #expect(
        try store.characters.count == before.0 + report.characters.added - report.characters.removed
      )
      #expect(try store.edges.count == before.1 + report.edges.added - report.edges.removed)
      #expect(
        try store.sql("SELECT lower(name) FROM characters GROUP BY 1 HAVING count(*) > 1") == [])

      let state = try store.exported()
      #expect(try database(state).exported() == state)
      let again = try store.load(text, options: options)
      #expect(!again.hasChanges, "\(text)")
    }
    #expect(try store.problems == [])
  }
}
