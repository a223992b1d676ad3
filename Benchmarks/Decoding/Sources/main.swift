// Compares StreamingJSONDecoder with JSONDecoder.
//
//     swift run -c release --package-path Benchmarks/Decoding decoding-benchmark [CHARACTERS]

import Foundation

let characters = CommandLine.arguments.dropFirst().first.map { Int($0) ?? 0 } ?? 100_000
guard characters > 0 else {
  FileHandle.standardError.write(Data("usage: decoding-benchmark [CHARACTERS]\n".utf8))
  exit(2)
}

var inputs = Inputs()
printRow("document", "bytes", "JSONDecoder ms", "Streaming ms", "times as fast")
try compare("graph", Graph.self, inputs.graph(characters: characters, friends: 10))
try compare("1 KB", Graph.self, inputs.graph(characters: 3, friends: 2), repeats: 5000)
try compare("numbers", [Track].self, inputs.tracks(3000))
try compare("wide objects", [Post].self, inputs.posts(10_000))
try compare("escapes", [Message].self, inputs.messages(30_000))
try compare(
  "snake case", Graph.self, inputs.graph(characters: 5000, friends: 10, avatarKey: "avatar_path"),
  keys: .convertFromSnakeCase)
