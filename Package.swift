// swift-tools-version: 6.0

import PackageDescription

let settings: [SwiftSetting] = [
  .enableUpcomingFeature("ExistentialAny"),
  .enableUpcomingFeature("MemberImportVisibility"),
]

// On Linux a resource would bring a bundle, and all of Foundation to find it with.
#if os(Linux)
  let privacy: (resources: [Resource], excluded: [String]) = ([], ["PrivacyInfo.xcprivacy"])
#else
  let privacy: (resources: [Resource], excluded: [String]) = ([.copy("PrivacyInfo.xcprivacy")], [])
#endif

let package = Package(
  name: "CharacterGraph",
  platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
  products: [
    .library(name: "CharacterGraph", targets: ["CharacterGraph"]),
    .library(name: "CharacterGraphURLSession", targets: ["CharacterGraphURLSession"]),
    .library(name: "CharacterGraphObservation", targets: ["CharacterGraphObservation"]),
    .library(name: "StreamingJSON", targets: ["StreamingJSON"]),
    .executable(name: "chargraph", targets: ["chargraph"]),
  ],
  targets: [
    .systemLibrary(
      name: "CharacterGraphCSQLite",
      providers: [.apt(["libsqlite3-dev"]), .brew(["sqlite"])]),
    .target(
      name: "CharacterGraphSupport", exclude: privacy.excluded, resources: privacy.resources,
      swiftSettings: settings,
      linkerSettings: [
        .linkedLibrary("iconv", .when(platforms: [.macOS, .iOS, .tvOS, .watchOS, .visionOS]))
      ]),
    .target(
      name: "StreamingJSON", dependencies: ["CharacterGraphSupport"], swiftSettings: settings),
    .target(
      name: "CharacterGraphSQLite",
      dependencies: ["CharacterGraphCSQLite", "CharacterGraphSupport"],
      swiftSettings: settings),
    .target(
      name: "CharacterGraphAlgorithms", dependencies: ["CharacterGraphSupport"],
      swiftSettings: settings),
    .target(
      name: "CharacterGraphFormats", dependencies: ["CharacterGraphSupport", "StreamingJSON"],
      swiftSettings: settings),
    .target(
      name: "CharacterGraphQuery",
      dependencies: ["CharacterGraphAlgorithms", "CharacterGraphSupport", "StreamingJSON"],
      swiftSettings: settings),
    .target(
      name: "CharacterGraph",
      dependencies: [
        "CharacterGraphAlgorithms", "CharacterGraphFormats", "CharacterGraphQuery",
        "CharacterGraphSQLite",
        "CharacterGraphSupport", "StreamingJSON",
      ],
      swiftSettings: settings),
    .target(
      name: "CharacterGraphURLSession", dependencies: ["CharacterGraph", "CharacterGraphSupport"],
      swiftSettings: settings),
    .target(
      name: "CharacterGraphObservation", dependencies: ["CharacterGraph", "StreamingJSON"],
      swiftSettings: settings),

    .target(name: "CharacterGraphCCurl"),
    .systemLibrary(name: "CharacterGraphCExpat", providers: [.apt(["libexpat1-dev"])]),
    .systemLibrary(name: "CharacterGraphCZlib", providers: [.apt(["zlib1g-dev"])]),
    .target(
      name: "CharacterGraphCLI",
      dependencies: [
        "CharacterGraph", "CharacterGraphCCurl", "CharacterGraphCExpat", "CharacterGraphCZlib",
        "CharacterGraphFormats", "CharacterGraphQuery",
        "CharacterGraphSupport", "StreamingJSON",
      ],
      swiftSettings: settings),
    .executableTarget(
      name: "chargraph", dependencies: ["CharacterGraphCLI"], swiftSettings: settings),

    .target(
      name: "Examples", dependencies: ["StreamingJSON"], path: "Examples", exclude: ["FriendsApp"],
      swiftSettings: settings),

    .target(name: "TestSupport", path: "Tests/TestSupport"),
    .testTarget(
      name: "StreamingJSONTests", dependencies: ["Examples", "StreamingJSON", "TestSupport"]),
    .testTarget(
      name: "CharacterGraphAlgorithmsTests",
      dependencies: ["CharacterGraphAlgorithms", "TestSupport"]),
    .testTarget(
      name: "CharacterGraphFormatsTests",
      dependencies: ["CharacterGraphCLI", "CharacterGraphFormats", "TestSupport"]),
    .testTarget(
      name: "CharacterGraphQueryTests", dependencies: ["CharacterGraphQuery", "TestSupport"]),
    .testTarget(
      name: "CharacterGraphTests",
      dependencies: [
        "CharacterGraph", "CharacterGraphCLI", "CharacterGraphObservation", "TestSupport",
      ],
      exclude: ["Fixtures"]),
    .testTarget(
      name: "CharacterGraphWebTests",
      dependencies: [
        "CharacterGraph", "CharacterGraphCLI", "CharacterGraphURLSession", "TestSupport",
      ]),
    .testTarget(
      name: "CharacterGraphCLITests",
      dependencies: ["CharacterGraphCLI", "chargraph", "TestSupport"]),
  ],
  swiftLanguageModes: [.v6]
)
