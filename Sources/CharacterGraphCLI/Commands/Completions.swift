import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let completions = Command(
    name: "completions",
    summary: "Print the completion script for bash, zsh or fish",
    operands: [Operand(name: "SHELL", kind: .choice(Shell.allCases.map(\.rawValue)))],
    examples: ["fish > ~/.config/fish/completions/chargraph.fish": "Install it for fish"]
  ) { call, console in
    let shell = Shell(rawValue: call.operands[0]) ?? .bash
    try console.output.lines(shell.completionScript(for: Chargraph.commands))
  }
}

extension Command {
  static let complete = Command(
    name: "complete",
    summary: "Print the names, relations or kinds that start with some text",
    details: "The completion scripts call this. Case and accents do not count.",
    operands: [
      Operand(name: "WHAT", kind: .choice(StoredWords.allCases.map(\.rawValue))),
      Operand(name: "START", count: .optional),
    ],
    options: [.database],
    examples: ["names daf": "Daffy Duck, and whoever else starts so"]
  ) { call, console in
    let start = call.operands.dropFirst().first ?? ""
    let words = try call.read(console) { graph in
      switch StoredWords(rawValue: call.operands[0]) ?? .names {
      case .relations: try graph.relations()
      case .kinds: try graph.kinds().map(\.name)
      case .names: try graph.characters(start.isEmpty ? .all : .search(start)).compactMap(\.name)
      }
    }
    // A word that would need escapes could not be typed back.
    let wanted = start.unaccented
    for word in Set(words).sorted()
    where word.unaccented.hasPrefix(wanted) && word == word.printable.text {
      try console.output.line(word.printable)
    }
  }
}
