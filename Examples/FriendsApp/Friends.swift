import CharacterGraph
import CharacterGraphObservation
import CharacterGraphURLSession
import Foundation

/// What the server sends: keys in snake case, and dates in ISO 8601.
protocol Model: StoredRecord, Equatable {}

extension Model {
  static var decoder: StreamingJSONDecoder {
    let decoder = StreamingJSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    decoder.dateDecodingStrategy = .iso8601
    return decoder
  }
}

struct User: Model {
  static let kind: NodeKind = "user"
  static let roles: [FieldRole<Self>] = [
    .relation(\.friends, to: User.self), .relation(\.homeTown, to: Town.self),
  ]
  var id: Int, name: String, motto: String, joinedAt: Date
  var friends: [User.ID], homeTown: Town.ID?
  /// Only this device knows it.
  var isFavourite: Bool?
}

struct Town: Model {
  static let kind: NodeKind = "town"
  static let roles: [FieldRole<Self>] = [.relation(\.mayor, to: User.self)]
  var id: Int, name: String, mayor: User.ID?
}

struct Club: Model {
  static let kind: NodeKind = "club"
  static let roles: [FieldRole<Self>] = [.name(\.title), .relation(\.members, to: User.self)]
  var id: UUID, title: String, members: [User.ID]
}

struct Profile: Equatable {
  var user: User, town: Town?, friends: [User], clubs: [Club]
}

/// The whole model layer of a friends app. SwiftUI views show the lists' `records`.
@MainActor
final class Friends {
  let feed: RecordList<User>, results: RecordList<User>, favourites: RecordList<User>
  private let store: CharacterStore, server: URL

  init(file: URL, server: URL) throws {
    let store = try CharacterStore(url: file)
    let users = RemoteSource(server.appending(path: "users"), as: "feed", at: "results")
    (self.store, self.server) = (store, server)
    feed = RecordList(store, query: User.all.from("feed"), pageSize: 20, remote: users)
    results = RecordList(store, query: User.all.from("search"))
    favourites = RecordList(store, query: User.all.where(\.isFavourite, .equals(true)))
  }

  func refresh() async throws {
    await feed.refresh()
    let towns = RemoteSource(server.appending(path: "towns"), as: "towns")
    let clubs = RemoteSource(server.appending(path: "clubs"), as: "clubs")
    try await store.importRecords(Town.self, from: towns, placement: .replacing)
    try await store.importRecords(Club.self, from: clubs, placement: .replacing)
  }

  func search(_ text: String) async {
    let url = server.appending(path: "users").appending(queryItems: [.init(name: "q", value: text)])
    await results.show(
      User.all.from("search"), remote: RemoteSource(url, as: "search", at: "results"))
  }

  /// One user, now and after every change.
  func profile(_ id: User.ID) -> GraphObservation<Profile?> {
    store.observe(reading: { graph in
      guard let user = try graph.fetch(User.self, id: id) else { return nil }
      return try Profile(
        user: user, town: user.homeTown.flatMap { try graph.fetch(Town.self, id: $0) },
        friends: graph.fetch(User.all.listed(in: \User.friends, of: id)).records,
        clubs: graph.fetch(Club.all.where(\.members, .contains(id))).records)
    })
  }

  /// A pin outlasts every refresh.
  func setFavourite(_ id: User.ID, to isFavourite: Bool) async throws {
    try await store.write { try $0.pin(User.self, id, \.isFavourite, to: isFavourite) }
  }

  /// It shows at once, and waits in the outbox.
  func setMotto(_ id: User.ID, to motto: String) async throws {
    try await store.write { try $0.pin(User.self, id, \.motto, to: motto) }
  }

  /// `send` says whether the server took a motto, given as JSON. If it throws, the edit waits on.
  func sendEdits(by send: (User.ID, String) async throws -> Bool) async throws {
    for pin in try await store.pins() where pin.key == "motto" {
      guard let id = pin.recordID(of: User.self), let json = pin.json else { continue }
      let isTaken = try await send(id, json)
      try await store.write { try isTaken ? $0.acknowledge(pin) : $0.revert(pin) }
    }
  }
}
