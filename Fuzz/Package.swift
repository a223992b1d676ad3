// swift-tools-version: 6.0

import PackageDescription

/// Each fuzz target, with the library that it tests. `Fuzz/run` links it with libFuzzer.
let libraries = [
  "decoder": "StreamingJSON",
  "graphs": "CharacterGraph",
  "import": "CharacterGraph",
  "query": "CharacterGraph",
  "table": "CharacterGraph",
]

let package = Package(
  name: "Fuzz",
  platforms: [.macOS(.v13)],
  products: libraries.keys.sorted().map {
    .library(name: "fuzz_\($0)", type: .static, targets: ["fuzz_\($0)"])
  },
  dependencies: [.package(name: "CharacterGraph", path: "..")],
  targets: libraries.sorted { $0.key < $1.key }.map { name, library in
    .target(
      name: "fuzz_\(name)", dependencies: [.product(name: library, package: "CharacterGraph")],
      path: "Sources/\(name)")
  }
)
