enum HelpText {
  static let tagline = "turn nested character JSON into one graph in SQLite, and query it"

  private static let width = 80

  static func overview(_ commands: [Command]) -> String {
    let nameWidth = commands.map(\.name.count).max() ?? 0
    let sections = Chargraph.groups.map { title, commands in
      "\(title):\n" + columns(commands.map { ($0.name.padded(to: nameWidth), $0.summary) })
    }
    return """
      chargraph: \(tagline)

      Usage: chargraph COMMAND [ARGUMENTS] [OPTIONS]

      To start:
        chargraph import cartoons.json
        chargraph friends "Daffy Duck"
        chargraph draw -o graph.html

      \(sections.joined(separator: "\n\n"))

      The database is --db PATH, else $CHARGRAPH_DB, else characters.db.
      Run chargraph COMMAND --help for its options, and chargraph --version for this
      version.

      """
  }

  static func page(_ command: Command) -> String {
    let examples = command.examples.map { "  # \($1)\n  \(command.example($0))" }
    let paragraphs = [
      command.summary + ".",
      "Usage: " + command.usage,
      wrapped(command.details, to: width).joined(separator: "\n"),
      "Options:\n" + columns(command.allOptions.map { ($0.usage, $0.help) }),
      "Examples:\n" + examples.joined(separator: "\n"),
    ]
    return paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
  }

  /// A term that is too long for its column gets a line of its own.
  private static func columns(_ rows: [(term: String, text: String)]) -> String {
    let indent = (rows.map(\.term.count).filter { $0 <= 20 }.max() ?? 0) + 4
    let margin = "\n" + String.spaces(indent)
    return rows.map { term, text in
      let lead = term.count + 4 > indent ? "  " + term + margin : ("  " + term).padded(to: indent)
      return lead + wrapped(text, to: width - indent).joined(separator: margin)
    }.joined(separator: "\n")
  }

  private static func wrapped(_ text: String, to width: Int) -> [String] {
    text.split(separator: " ").map(String.init).wrapped(to: width)
  }
}

extension Command {
  func example(_ arguments: String) -> String {
    "chargraph \(name)" + (arguments.isEmpty ? "" : " " + arguments)
  }
}
