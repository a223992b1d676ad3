/// The rules of sources and edits, as plainly as they can be written. Nodes have ids 1 to 6.
struct SourceModel {
  struct Record {
    let id: Int
    var fields: [String: Int] = [:]
    var friends: [Int]?
  }

  /// What one source says of one node. Each time is that of the last change.
  struct Said {
    var hasRecord = false
    var fields: [String: (value: Int, time: Int)] = [:]
    var friends: [Int] = []
    var friendsTime = 0
    var (isStated, adds) = (false, false)
  }

  /// By source and id. Under "" is what a node last showed, if only edits have it.
  private var said: [String: [Int: Said]] = [:]
  private var time = 0
  /// By id and key. Nil takes the field away.
  var pins: [Int: [String: Int?]] = [:]
  /// By source and target. False keeps the edge away.
  var links: [[Int]: Bool] = [:]

  var ids: [Int] { Set(said.values.flatMap(\.keys)).sorted() }
  var sources: [String] { said.keys.filter { $0 != "" }.sorted() }

  func fields(of id: Int) -> [String: Int] {
    var fields = statedFields(of: id)
    for (key, value) in pins[id] ?? [:] { fields[key] = value }
    return fields
  }

  func friends(of id: Int) -> Set<Int> {
    Set(ids.filter { links[[id, $0]] ?? statedFriends(of: id).contains($0) })
  }

  mutating func load(_ records: [Record], as source: String, append: Bool, sync: Bool) {
    time += 1
    let named = Set(records.flatMap { [$0.id] + ($0.friends ?? []) })
    if sync {
      let lost = ids.filter { !named.contains($0) }
      retract(lost, from: source, andWhatIsLoose: true)
    }
    for id in named {
      let record = records.first { $0.id == id }
      var node = said[source]?[id] ?? Said()
      if let last = said[""]?[id], record != nil || !last.hasRecord {
        said[""]?[id] = nil
        node = last
        for key in node.fields.keys { node.fields[key]?.time = time }
        node.friendsTime = time
      }
      if let record { hear(record, in: &node, among: sync ? records : [], append: append) }
      said[source, default: [:]][id] = node
    }
  }

  mutating func drop(_ source: String) {
    retract(ids, from: source, andWhatIsLoose: false)
    said[source] = nil
  }

  mutating func remove(_ id: Int) {
    for source in said.keys { forget(id, in: source) }
    pins[id] = nil
    links = links.filter { !$0.key.contains(id) }
  }

  mutating func revert(_ id: Int) {
    pins[id] = nil
    links = links.filter { !$0.key.contains(id) }
  }

  /// - Parameter whole: The records of a sync, which clears what one lacks and another has.
  private func hear(_ record: Record, in node: inout Said, among whole: [Record], append: Bool) {
    let before = (node.friends, node.isStated)
    node.hasRecord = true
    for key in whole.flatMap(\.fields.keys) where record.fields[key] == nil {
      node.fields[key] = nil
    }
    for (key, value) in record.fields where node.fields[key]?.value != value {
      node.fields[key] = (value, time)
    }
    if let friends = record.friends, append {
      node.friends += friends.filter { !node.friends.contains($0) }
      node.adds = node.adds || !friends.isEmpty
    } else if record.friends != nil || (!append && whole.contains { $0.friends != nil }) {
      (node.friends, node.isStated, node.adds) = (
        record.friends ?? [], record.friends != nil, false
      )
    }
    if (node.friends, node.isStated) != before { node.friendsTime = time }
  }

  private mutating func retract(_ lost: [Int], from source: String, andWhatIsLoose: Bool) {
    for id in lost
    where isKept(id) && said.filter({ $0.value[id] != nil }).keys.elementsEqual([source]) {
      said["", default: [:]][id] = said[source]?[id]
    }
    for id in lost where andWhatIsLoose && !isKept(id) && said[""]?[id] != nil {
      forget(id, in: "")
    }
    for id in lost where said[source]?[id] != nil { forget(id, in: source) }
    for id in lost where !ids.contains(id) { for source in said.keys { forget(id, in: source) } }
  }

  private mutating func forget(_ id: Int, in source: String) {
    said[source]?[id] = nil
    for other in said[source]?.keys.sorted() ?? [] {
      said[source]?[other]?.friends.removeAll { $0 == id }
    }
  }

  private func isKept(_ id: Int) -> Bool {
    pins[id]?.isEmpty == false || links.contains { $0.value && $0.key.contains(id) }
  }

  private func statedFields(of id: Int) -> [String: Int] {
    let all = said.values.flatMap { $0[id]?.fields ?? [:] }
    return Dictionary(all) { $0.time > $1.time ? $0 : $1 }.mapValues(\.value)
  }

  private func statedFriends(of id: Int) -> [Int] {
    let lists = said.values.compactMap { $0[id] }
    let latest = lists.filter { $0.isStated && !$0.adds }.max { $0.friendsTime < $1.friendsTime }
    return (latest?.friends ?? []) + lists.filter(\.adds).flatMap(\.friends)
  }
}
