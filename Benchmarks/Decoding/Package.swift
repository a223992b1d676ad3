// swift-tools-version: 6.0

import PackageDescription

// A package of its own, so that it sees the decoder only as an app does.
let package = Package(
  name: "DecodingBenchmark",
  platforms: [.macOS(.v13)],
  dependencies: [.package(name: "CharacterGraph", path: "../..")],
  targets: [
    .executableTarget(
      name: "decoding-benchmark",
      dependencies: [.product(name: "StreamingJSON", package: "CharacterGraph")], path: "Sources")
  ]
)
