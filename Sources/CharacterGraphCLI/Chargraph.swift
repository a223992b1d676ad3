import CharacterGraph
import CharacterGraphSupport

/// The command: arguments in, text and an exit code out.
package enum Chargraph {
  static let version = "0.2.0"

  static let commands: [Command] = groups.flatMap(\.commands)

  /// The commands by purpose, as help lists them.
  static let groups: [(title: String, commands: [Command])] = [
    ("Bring data in and out", [.import, .refresh, .sources, .export, .draw]),
    ("Look things up", [.friends, .show, .list, .search, .count, .studios, .stats]),
    ("Analyse", [.query, .path, .top, .communities]),
    ("Correct", [.add, .set, .unset, .link, .unlink, .merge, .remove, .edits, .duplicates]),
    ("See what changed, and take it back", [.log, .changes, .undo]),
    ("Look after it", [.check, .completions, .complete, .man]),
  ]

  @MainActor
  package static func main() async -> Never {
    HostProcess.prepare()
    SQLiteProcess.prepare()
    let shortage = OutOfMemory.earlier
    if shortage == nil { OutOfMemory.prepare() }
    HostProcess.exit(await run(HostProcess.arguments, in: .standard, after: shortage))
  }

  /// Returns 0 for success, 1 for a failure and 2 for a wrong call.
  @MainActor
  static func run(
    _ arguments: [String], in console: Console, after shortage: OutOfMemory.Moment? = nil
  ) async -> Int32 {
    var call: Call?
    do {
      switch try Request(arguments, commands: commands) {
      case .help(let topic):
        try console.output.lines((topic.map(HelpText.page) ?? HelpText.overview(commands)).trimmed)
      case .version:
        try console.output.line("chargraph \(version)")
      case .run(let parsed):
        call = parsed
        guard shortage == nil else {
          parsed.tidyUp(console)
          throw SystemError.outOfMemory
        }
        try await parsed.command.run(parsed.withReadableText, console)
        try parsed.withReadableText.noteUnreadNumbers(console)
      }
      try console.finishOutput()
      return 0
    } catch {
      try? console.finishOutput()
      // A command that changes the store prints only once that is done.
      let isDone = error is OutputError || shortage == .afterWork
      let outcome = isDone ? call?.outcomeOfSuccess : call?.command.outcomeOfFailure
      return report(error, command: call?.command, outcome: outcome, to: console)
    }
  }

  /// The one place where errors become words and an exit code.
  private static func report(
    _ error: any Error, command: Command?, outcome: String?, to console: Console
  ) -> Int32 {
    func fail(_ message: String, _ advice: String?..., code: Int32 = 1) -> Int32 {
      let label = console.errorStyle.apply(.red, to: "error:")
      let sentences = advice.compactMap(\.self).joined(separator: " ")
      console.errors.write("\(label) \(message.printable)\n")
      if !sentences.isEmpty { console.note(sentences) }
      return code
    }
    switch error {
    case let error as UsageError:
      let topic = (error.command ?? command?.name).map { $0 + " " } ?? ""
      return fail(error.message, error.advice ?? "For help, run: chargraph \(topic)--help", code: 2)
    case let error as GraphError:
      return fail(error.headline, outcome, error.remedy?.forCommand)
    case is CancellationError:
      return fail("interrupted", outcome)
    case let error as OutputError:
      // Whoever was reading, such as `head`, has had enough.
      return error.cause.isBrokenPipe ? 0 : fail("cannot write the output: \(error.cause)", outcome)
    case let error as SystemError where error == .outOfMemory:
      return fail("out of memory", outcome, "Allow it more, or give it less at a time.")
    default:
      return fail("\(error)", outcome)
    }
  }
}
