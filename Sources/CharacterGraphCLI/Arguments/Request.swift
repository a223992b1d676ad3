import CharacterGraph
import CharacterGraphSupport

/// What a list of arguments asks for.
enum Request {
  case help(Command?)
  case version
  case run(Call)

  init(_ arguments: [String], commands: [Command]) throws(UsageError) {
    guard let first = arguments.first else {
      throw UsageError(
        message: "a command is missing",
        advice: "Start with: chargraph import FILE. For the others, run: chargraph --help")
    }
    switch first {
    case "--version":
      self = .version
    case "help", "--help", "-h":
      self = .help(arguments.count > 1 ? try Self.command(arguments[1], commands) : nil)
    default:
      var parser = Parser(
        call: Call(command: try Self.command(first, commands)), rest: arguments.dropFirst())
      do {
        self = try parser.parse()
      } catch {
        throw UsageError(message: error.message, advice: error.advice, command: first)
      }
    }
  }

  private static func command(_ name: String, _ commands: [Command]) throws(UsageError) -> Command {
    if let command = commands.first(where: { $0.name == name }) { return command }
    if name.hasPrefix("-") {
      throw UsageError(
        message: "\(Wording.clipped(name)) is not a command; options go after the command")
    }
    throw UsageError(
      message: "there is no command \(Wording.quoted(name))",
      advice: didYouMean(name, among: commands.map(\.name)))
  }
}

private func didYouMean(_ typed: String, among words: [String], lead: String = "") -> String? {
  Spelling.nearest(to: typed, among: words).first.map { "Did you mean \(lead)\($0)?" }
}

private struct Parser {
  var call: Call
  var rest: ArraySlice<String>

  mutating func parse() throws(UsageError) -> Request {
    if rest.prefix(while: { $0 != "--" }).contains(where: { $0 == "--help" || $0 == "-h" }) {
      return .help(call.command)
    }
    while let word = rest.popFirst() {
      if word == "--" {
        call.operands += rest
        break
      }
      // "-" is standard input, and "-7" is an id.
      if word.hasPrefix("-"), word != "-", Int(word) == nil {
        try parseOption(word)
      } else {
        call.operands.append(word)
      }
    }
    try checkOperands()
    return .run(call)
  }

  private mutating func parseOption(_ word: String) throws(UsageError) {
    let parts = word.unicodeScalars.split(
      separator: "=", maxSplits: 1, omittingEmptySubsequences: false
    )
    .map(String.init)
    let options = call.command.allOptions
    guard
      let option = options.first(where: {
        parts[0] == $0.flag || parts[0] == $0.letter.map { "-\($0)" }
      })
    else {
      throw UsageError(
        message: "\(call.command.name) has no option \(Wording.clipped(parts[0]))",
        advice: didYouMean(
          String(parts[0].drop { $0 == "-" }), among: options.map(\.name), lead: "--"))
    }

    var value = ""
    if let placeholder = option.value {
      // An option in its place is a forgotten value. "--name=--x" says otherwise.
      let next = rest.first?.hasPrefix("--") == true || parts.count > 1 ? nil : rest.popFirst()
      guard let given = parts.count > 1 ? parts[1] : next else {
        throw UsageError(message: "\(option.flag) needs a value: \(option.flag) \(placeholder)")
      }
      try check(given, is: option.kind, for: option.flag)
      value = given
    } else if parts.count > 1 {
      throw UsageError(message: "\(option.flag) takes no value")
    }
    if let earlier = call.text(option), earlier != value, !option.isRepeatable {
      throw UsageError(message: "\(option.flag) is given twice")
    }
    call.values[option.name, default: []].append(value)
  }

  private func checkOperands() throws(UsageError) {
    let declared = call.command.operands
    let usage = "Usage: \(call.command.usage)"
    if let missing = declared.dropFirst(call.operands.count).first, missing.count.isRequired {
      throw UsageError(message: "\(missing.name) is missing", advice: usage)
    }
    if call.operands.count > declared.count, declared.last?.count.repeats != true {
      throw UsageError(
        message: "\(Wording.quoted(call.operands[declared.count])) is one argument too many",
        advice: declared.isEmpty ? usage : "Put a name that has spaces in quotes. " + usage)
    }
    for (operand, value) in zip(declared, call.operands) {
      try check(value, is: operand.kind, for: operand.name)
    }
  }

  private func check(_ value: String, is kind: ValueKind, for name: String) throws(UsageError) {
    switch kind {
    case .number(let minimum) where Int(value).map { $0 < minimum } ?? true:
      throw UsageError(
        message: "\(name) needs a whole number from \(minimum) up, not \(Wording.quoted(value))")
    case .choice(let choices) where !choices.contains(value):
      throw UsageError(
        message: "\(name) is \(Wording.list(choices, "or")), not \(Wording.quoted(value))",
        advice: didYouMean(value, among: choices))
    case .file where value.isEmpty:
      throw UsageError(message: "\(name) needs a path, and is empty")
    default:
      break
    }
  }
}
