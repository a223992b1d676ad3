import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

// Does what someone would do on the app's screens. Usage: FriendsApp DATABASE SERVER
guard CommandLine.arguments.count == 3, let server = URL(string: CommandLine.arguments[2]) else {
  exit(2)
}
let app = try Friends(file: URL(fileURLWithPath: CommandLine.arguments[1]), server: server)

@MainActor func showFeed() throws {
  if let error = app.feed.error { throw error }
  print("Feed: \(app.feed.records.count), from \(app.feed.records.first?.name ?? "nobody")")
}

@MainActor func showProfile(_ id: User.ID) async throws {
  for try await case let profile? in app.profile(id).prefix(1) {
    let others = profile.friends.map(\.name) + profile.clubs.map(\.title)
    print(
      "\(profile.user.name) of \(profile.town?.name ?? "nowhere"): \(profile.user.motto)", others)
  }
}

try await app.refresh()
try showFeed()
while app.feed.hasNextPage {
  await app.feed.loadNextPage()
  try showFeed()
}

for text in ["User 5", "User 42", "nobody"] {
  await app.search(text)
  if let error = app.results.error { throw error }
  print("\(text): \(app.results.records.count)")
}

try await app.setFavourite(7, to: true)
try await app.setMotto(1, to: "Offline first")
try await app.setMotto(2, to: "")
try await app.refresh()
try showFeed()
await app.favourites.load()
print("Favourites:", app.favourites.records.map(\.name))
try await showProfile(1)

try await app.sendEdits { id, json in
  var request = URLRequest(url: server.appending(path: "users/\(id)/motto"))
  (request.httpMethod, request.httpBody) = ("PUT", Data(json.utf8))
  let (_, response) = try await URLSession.shared.data(for: request)
  return (response as? HTTPURLResponse)?.statusCode == 200
}
try await app.refresh()
try await showProfile(1)
try await showProfile(2)
