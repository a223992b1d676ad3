import CharacterGraphFormats
import CharacterGraphSupport

/// Tells which format an input is in, by its first bytes or else by its extension.
enum Formats {
  /// A format that is not read, and the way to turn it into one that is.
  private struct Foreign {
    let name: String
    var extensions: [String] = []
    let recognizes: @Sendable (Head) -> Bool
    /// It is given the file's name as a word for the shell.
    let advice: @Sendable (String) -> Phrase
  }

  /// The first bytes of an input.
  private struct Head {
    let bytes: [UInt8]
    /// Without the white space and the byte-order mark before it.
    let text: Substring

    init(_ bytes: [UInt8]) {
      self.bytes = bytes
      text = String(decoding: bytes, as: UTF8.self).drop { $0.isWhitespace || $0 == "\u{FEFF}" }
    }

    var isMarkup: Bool {
      text.hasPrefix("<") && text.dropFirst().first.map { $0.isLetter || "?!".contains($0) } == true
    }

    func hasTag(_ tags: String...) -> Bool {
      isMarkup && tags.contains { bytes.map(\.asciiLowercased).firstRange(of: $0.utf8) != nil }
    }

    private var firstWords: [Substring] {
      text.prefix { !$0.isNewline }.split(separator: " ")
    }

    var isMermaid: Bool {
      firstWords.count == 2 && ["graph", "flowchart"].contains(firstWords[0])
        && ["LR", "RL", "TD", "TB", "BT"].contains(firstWords[1])
    }

    var isDOT: Bool {
      ["digraph", "graph", "strict"].contains(firstWords.first) && firstWords.contains("{")
    }

    /// Whether it opens with `---`, or with a key and then another key or an item.
    var isYAML: Bool {
      let lines = text.split(whereSeparator: \.isNewline).filter { !$0.hasPrefix("#") }
      func isEntry(_ line: Substring) -> Bool {
        let rest = line.drop { " -".contains($0) }.drop { $0.isLetter || " _-".contains($0) }
        return rest == ":" || rest.hasPrefix(": ")
      }
      guard lines.count > 1 else { return false }
      return lines[0] == "---"
        || (isEntry(lines[0]) && (isEntry(lines[1]) || lines[1].drop { $0 == " " }.hasPrefix("-")))
    }
  }

  /// How many of an input's first bytes are looked at.
  static let headSize = 4096

  private static let savingSheets: Phrase = "Save each sheet as CSV UTF-8, and import those."

  private static let fromThePicturesData: Phrase =
    "Import the data that it was drawn from. To copy a store, export it as JSON."

  private static let foreign: [Foreign] = [
    packed("gzip", [0x1F, 0x8B]), packed("bzip2", Array("BZh".utf8)),
    packed("xz", [0xFD, 0x37, 0x7A]), packed("zstd", [0x28, 0xB5, 0x2F]),
    Foreign(
      name: "a workbook", recognizes: { $0.bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) },
      advice: { _ in savingSheets }),
    Foreign(
      name: "a zip archive or a workbook",
      recognizes: { $0.bytes.starts(with: [0x50, 0x4B, 3, 4]) },
      advice: { "If it is a workbook: \(savingSheets) If not: \(unpacking("unzip -p", $0))" }),
    Foreign(
      name: "a SQLite database", recognizes: { $0.text.hasPrefix("SQLite format 3") },
      advice: {
        "To import a table of it: sqlite3 -json \($0) 'SELECT * FROM TABLE' | \(.standardInput)\n"
          + "To use it as the store, name it with \(.databasePath)."
      }),
    graphFile("GraphML"), graphFile("GEXF"),
    Foreign(
      name: "an HTML page",
      recognizes: { $0.hasTag("<!doctype html", "<html", "<head>", "<body", "<h1") },
      advice: { _ in
        "It may be a server's error page: check the address, and download with curl -f."
      }),
    Foreign(
      name: "XML", recognizes: \.isMarkup,
      advice: { "Convert it to JSON: yq -p xml -o json \($0) | \(.standardInput)" }),
    Foreign(
      name: "YAML", extensions: ["yaml", "yml"], recognizes: \.isYAML,
      advice: { "Convert it to JSON: yq -p yaml -o json \($0) | \(.standardInput)" }),
    Foreign(
      name: "a Mermaid diagram", extensions: ["mmd"], recognizes: \.isMermaid,
      advice: { _ in fromThePicturesData }),
    Foreign(
      name: "a Graphviz drawing", extensions: ["dot", "gv"], recognizes: \.isDOT,
      advice: { _ in fromThePicturesData }),
    Foreign(
      name: "Markdown with a code fence", recognizes: { $0.text.hasPrefix("```") },
      advice: { _ in "Delete the ``` lines, and any text around them." }),
    Foreign(
      name: "an HTTP response with its headers", recognizes: { $0.text.hasPrefix("HTTP/") },
      advice: { _ in "Download it again without curl's -i." }),
  ]

  /// Readies a source to be read as JSON or as a table, and says which.
  ///
  /// - Parameter given: The format that an option or a mapping names.
  static func open(
    _ source: inout ImportInput, as given: ImportFormat?, encoding: String?,
    graphFormats: [GraphFormat], until stop: Cancellation
  ) throws -> ImportFormat {
    let file = source.name
    if let encoding { source = source.filtered { decoding($0, of: file, from: encoding) } }
    let head = try source.peek(headSize, until: stop)
    let fileExtension = ImportFormat.fileExtension(of: file)
    // A file that is plainly something else keeps its refusal, whatever it is called.
    let isOpen =
      given == nil && !isJSON(head)
      && [nil, "XML"].contains(foreign.first { $0.recognizes(Head(head)) }?.name)
    if let graph = graphFormats.first(where: { !isJSON(head) && $0.recognizes(head) })
      ?? graphFormats.first(where: { isOpen && $0.extensions.contains(fileExtension) })
    {
      source = source.filtered { converting($0, of: file, from: graph) }
      return .json
    }
    let format = given ?? ImportFormat(file: file) ?? (isJSON(head) ? .json : .csv)
    if let refusal = refusal(of: file, head: head) { throw refusal }
    return format
  }

  /// An error if the input is in a format that is not read at all.
  static func refusal(of file: String, head bytes: [UInt8]) -> GraphError? {
    let (head, fileExtension) = (Head(bytes), ImportFormat.fileExtension(of: file))
    let format = foreign.first {
      $0.recognizes(head) || ($0.extensions.contains(fileExtension) && !isJSON(bytes))
    }
    return format.map {
      GraphError(
        .invalidInput, "\(file) is \($0.name), not JSON or a table",
        advice: $0.advice(Wording.shellWord(file)))
    }
  }

  /// Whether it starts as JSON does, in any Unicode encoding. An empty input counts.
  private static func isJSON(_ head: [UInt8]) -> Bool {
    let start = head.filter { $0 > 0x20 && $0 < 0x80 }
    return start.isEmpty && head.count < 8
      || ["{", "[", "//", "/*"].contains { start.starts(with: $0.utf8) }
  }

  private static func converting(
    _ read: @escaping ImportInput.Read, of file: String, from format: GraphFormat
  ) -> ImportInput.Read {
    let converted = format.converting(read)
    return { buffer in
      do {
        return try converted(buffer)
      } catch let error as FormatError {
        throw GraphError(
          .invalidInput, "\(error.message)",
          advice: error.needsEncoding
            ? "Name its encoding, as in \(.encoding, "windows-1252")." : nil,
          at: SourcePlace(file: file, line: error.line, column: 1))
      }
    }
  }

  private static func decoding(
    _ read: @escaping ImportInput.Read, of file: String, from encoding: String
  ) -> ImportInput.Read {
    let converter = TextConverter(from: encoding)
    return { buffer in
      guard let converter else {
        throw GraphError(
          .invalidArgument, "there is no encoding called \(Wording.quoted(encoding))",
          advice: "iconv -l lists the names that \(.encoding) takes.")
      }
      do {
        return try converter.read(into: buffer, from: read)
      } catch is TextConverter.InvalidText {
        throw GraphError(
          .invalidInput, "\(file) is not \(Wording.clipped(encoding)) text",
          advice: "Check the name in \(.encoding).")
      }
    }
  }

  private static func unpacking(_ command: String, _ file: String) -> Phrase {
    "Unpack it: \(command) \(file) | \(.standardInput)"
  }

  private static func packed(_ tool: String, _ start: [UInt8]) -> Foreign {
    Foreign(
      name: "compressed with \(tool)", recognizes: { $0.bytes.starts(with: start) },
      advice: { unpacking("\(tool) -dc", $0) })
  }

  private static func graphFile(_ name: String) -> Foreign {
    let tag = name.lowercased()
    return Foreign(
      name: name, recognizes: { $0.hasTag("<" + tag) },
      advice: { _ in
        "Only the command reads it. Import it there, and export it as JSON."
      })
  }
}
