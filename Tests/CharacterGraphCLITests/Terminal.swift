import CharacterGraph
import CharacterGraphSupport
import Foundation
import TestSupport

@testable import CharacterGraphCLI

/// Runs the command in this process, on a scratch database.
struct Terminal: Sendable {
  struct Outcome: Equatable {
    var code: Int32 = 0
    var output = ""
    var errors = ""
  }

  let folder: ScratchFolder
  var isInteractive = false
  var environment = ["NO_COLOR": "1"]

  init(importing sample: String? = nil) async throws {
    folder = try ScratchFolder()
    environment["CHARGRAPH_DB"] = folder.path("test.db")
    if let sample { _ = await run("import", Project.file("Resources/\(sample).json").path) }
  }

  func run(_ arguments: String...) async -> Outcome { await run(arguments) }

  /// The scratch folder's path is left out of what is printed.
  @MainActor
  func run(_ arguments: [String], input: FileDescriptor = .standardInput) async -> Outcome {
    var bytes: [UInt8] = []
    let errors = Monitor("")
    let console = Console(
      input: input, output: ResultStream { bytes += $0 },
      errors: ErrorStream(width: nil) { text in errors.withLock { $0 += text } },
      outputWidth: isInteractive ? 80 : nil, environment: { [environment] in environment[$0] },
      onInterrupt: { _ in })
    let code = await Chargraph.run(arguments, in: console)
    let texts = [String(decoding: bytes, as: UTF8.self), errors.withLock { $0 }]
      .map { $0.replacingOccurrences(of: folder.url.path + "/", with: "") }
    return Outcome(code: code, output: texts[0], errors: texts[1])
  }

  func load(_ json: String, _ flags: String...) async throws -> Outcome {
    await run(["import", try folder.write("in.json", json.utf8)] + flags)
  }
}

extension String {
  /// The arguments that a shell would make of it, where "_" stands for a space inside one.
  var arguments: [String] {
    split(separator: " ").map { $0.replacingOccurrences(of: "_", with: " ") }
  }
}
