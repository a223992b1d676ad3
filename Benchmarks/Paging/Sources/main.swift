import CharacterGraph
import Foundation

// Times a sorted, filtered page of 50 typed rows out of 100,000, saving 10,000 records, and the
// search for duplicates.

struct User: StoredRecord, Equatable {
  static let kind = NodeKind.character

  var id: Int
  var name: String
  var age: Int
  var email: String
  var isActive: Bool
  var tags: [String]
}

struct WrongAnswer: Error {}

func user(_ number: Int) -> User {
  let letters = Array("abcdefghijklmnopqrstuvwxyz")
  let words = [7919, 104_729].map { factor in
    String(
      sequence(first: number * factor + 12_345_678) { $0 / 26 }.prefix(6).map { letters[$0 % 26] })
  }
  return User(
    id: number, name: words.joined(separator: " "), age: number * 37 % 80,
    email: "\(words[0])@example.com", isActive: number % 3 > 0, tags: words)
}

/// The median of each, in microseconds. They take turns, so that noise falls on all alike.
func medians(_ jobs: [() throws -> Void]) throws -> [Double] {
  let rounds = try (0..<501).map { _ in
    try jobs.map { try ContinuousClock().measure($0) / .microseconds(1) }
  }
  return jobs.indices.map { job in rounds.map { $0[job] }.sorted()[rounds.count / 2] }
}

func measurePages(of store: CharacterStore, at path: String) throws {
  struct Index: Decodable { let sql: String }
  let adults = User.all.where(\.age, .atLeast(18)).sorted(by: \.age)
  func page(after cursor: QueryCursor?, limit: Int = 50) throws -> RecordPage<User> {
    try store.read { try $0.fetch(adults, limit: limit, after: cursor) }
  }
  let end = try page(after: nil, limit: store.read { try $0.count(adults) } - 50).next
  let index = try store.read {
    try $0.rows(Index.self, sql: "SELECT sql FROM sqlite_master WHERE name = 'field:age'")
  }
  let byHand = ByHand(path: path, index: index[0].sql)
  guard try byHand.firstPage() == page(after: nil).records, try page(after: end).records.count == 50
  else { throw WrongAnswer() }
  let times = try medians([
    { _ = try page(after: nil) }, { _ = try page(after: end) }, { _ = try byHand.firstPage() },
  ])
  print(String(format: "By hand     %5.0f µs", times[2]))
  print(String(format: "First page  %5.0f µs, %.2f times by hand", times[0], times[0] / times[2]))
  print(String(format: "Last page   %5.0f µs, %.2f times the first", times[1], times[1] / times[0]))
}

func scratchFile() -> URL {
  FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).db")
}

/// How long it takes to fill a new file with these users, in milliseconds.
func time(filling users: [User], _ fill: (CharacterStore) async throws -> Void) async throws
  -> Double
{
  let file = scratchFile()
  defer { try? FileManager.default.removeItem(at: file) }
  let store = try CharacterStore(url: file)
  let start = ContinuousClock.now
  try await fill(store)
  let time = start.duration(to: .now) / .milliseconds(1)
  guard try await store.fetch(User.all).records == users else { throw WrongAnswer() }
  await store.close()
  return time
}

func measureSaving() async throws {
  let users = (0..<10_000).map(user)
  let json = try JSONEncoder().encode(users)
  var (imports, saves) = ([Double](), [Double]())
  for _ in 0..<11 {
    imports.append(try await time(filling: users) { try await $0.importJSON(json) })
    saves.append(
      try await time(filling: users) { store in
        try await store.write { for user in users { try $0.save(user) } }
      })
  }
  let (imported, saved) = (imports.sorted()[5], saves.sorted()[5])
  print(String(format: "importJSON  %5.0f ms", imported))
  print(String(format: "Saving      %5.0f ms, %.2f times importJSON", saved, saved / imported))
}

try await measureSaving()

let file = scratchFile()
defer { try? FileManager.default.removeItem(at: file) }
let store = try CharacterStore(url: file)
try await store.importRecords((0..<100_000).map(user))
try await store.write { try $0.createIndex(on: \User.age) }
try measurePages(of: store, at: file.path)

let start = ContinuousClock.now
let pairs = try await store.duplicates().count
print(
  String(format: "Duplicates  %5.2f s, %d pairs", start.duration(to: .now) / .seconds(1), pairs))
await store.close()
