import CharacterGraphSupport
import StreamingJSON

extension GraphFormat {
  package static let pajek = GraphFormat(
    name: "Pajek", extensions: ["net", "paj", "pajek"],
    recognizes: { head in
      head.lowercased().split(whereSeparator: \.isNewline).contains { line in
        ["*vertices", "*network"].contains(line.prefix { !$0.isWhitespace })
      }
    }, reader: { PajekReader($0, $1) })
}

/// Reads Pajek's networks: numbered vertices, and then sections of arcs and edges between them.
///
///     *Vertices 2
///     1 "Ann" 0.1 0.2
///     2 "Bo"
///     *Arcs
///     1 2 4.5
final class PajekReader: GraphReader {
  private enum Section {
    case vertices
    case pairs(isDirected: Bool)
    /// Each line is a vertex, and then all that it leads to.
    case lists(isDirected: Bool)
    case matrix
    /// Another network of a project, or something that is no network.
    case omitted
  }

  /// Vertices need no lines, so a file of a few bytes could ask for more than any memory holds.
  private static let mostUnlisted = 10_000_000

  private let input: TextInput
  private let writer: GraphWriter
  private var line = 1
  private var section: Section?
  /// Nil until the network's vertices have begun.
  private var count: Int?
  /// In a network of two modes, how many vertices the first has.
  private var firstMode: Int?
  private var listed: Set<Int> = []
  /// At the end of the file: the vertices that may have had no line.
  private var remaining: Range<Int>?
  private var relations: [String: String] = [:]
  private var relation: String?
  private var cell = 0

  init(_ source: @escaping ByteSource, _ writer: GraphWriter) {
    input = TextInput(source)
    self.writer = writer
  }

  func step() throws -> Bool {
    if remaining != nil {
      guard let vertex = remaining?.popFirst() else { return false }
      if !listed.contains(vertex) {
        writer.node(String(vertex), label: nil, mode(of: vertex), line: line)
      }
    } else if let (bytes, number) = try input.nextLine() {
      line = number
      if bytes[0] == UInt8(ascii: "*") {
        try begin(words(in: bytes))
      } else if bytes[0] != UInt8(ascii: "%") {
        try read(bytes)
      }
    } else {
      try endSection()
      guard let count else { throw error("there is no network here: it needs a line *Vertices") }
      guard count - listed.count <= Self.mostUnlisted else {
        throw error("over \(Wording.grouped(Self.mostUnlisted)) of the vertices have no line")
      }
      remaining = 1..<count + 1
    }
    return true
  }

  private func begin(_ words: [String]) throws {
    try endSection()
    let keyword = words[0].folded
    if keyword == "*network", count == nil {
      section = nil
      return
    }
    if case .omitted = section,
      ["*vertices", "*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix"].contains(keyword)
    {
      return
    }
    switch keyword {
    case "*vertices" where count == nil:
      let numbers = words.dropFirst().prefix(2).compactMap { Int32($0) }.map(Int.init)
      guard let total = numbers.first, numbers.allSatisfy((0...max(total, 0)).contains) else {
        throw error("*Vertices needs their number")
      }
      (count, firstMode, section) = (total, numbers.dropFirst().first { $0 > 0 }, .vertices)
      return
    case "*arcs", "*edges": section = .pairs(isDirected: keyword == "*arcs")
    case "*arcslist", "*edgeslist": section = .lists(isDirected: keyword == "*arcslist")
    case "*matrix": (section, cell) = (.matrix, 0)
    case "*network", "*vertices", "*partition", "*vector", "*permutation", "*cluster", "*hierarchy":
      section = .omitted
      return writer.omit(words.joined(separator: " "))
    default: throw error("\(Wording.quoted(words[0])) is not a section of a Pajek network")
    }
    guard count != nil else { throw error("\(words[0]) comes before *Vertices") }
    // As in `*Arcs :2 "likes"`.
    relation = nil
    if words.count > 1, words[1].hasPrefix(":") {
      let number = String(words[1].dropFirst())
      relations[number] = words.dropFirst(2).first ?? relations[number]
      relation = name(ofRelation: number)
    }
  }

  private func endSection() throws {
    guard case .matrix = section, case (let rows, let columns) = matrixSize, cell < rows * columns
    else { return }
    throw error("the matrix ends before its \(rows) rows of \(columns) numbers do")
  }

  private func read(_ bytes: [UInt8]) throws {
    // Pajek takes any text before the first section for a comment.
    guard let section else { return }
    if case .omitted = section { return }
    var words = try words(in: bytes)[...]
    var relation = relation
    if let first = words.first, first.hasSuffix(":"), words.count > 1 {
      relation = name(ofRelation: String(words.removeFirst().dropLast()))
    }
    switch section {
    case .omitted: break
    case .vertices:
      let vertex = try vertex(words.popFirst())
      guard listed.insert(vertex).inserted else { throw error("vertex \(vertex) has two lines") }
      let label = words.popFirst()
      let fields = fields(words, numbers: ["x", "y", "z"], adding: mode(of: vertex))
      writer.node(
        String(vertex), label: label?.trimmed.isEmpty == false ? label : nil, fields, line: line)
    case .pairs(let isDirected):
      let (source, target) = try (vertex(words.popFirst()), vertex(words.popFirst()))
      link(source, target, isDirected, relation, fields(words, numbers: ["weight"]))
    case .lists(let isDirected):
      let source = try vertex(words.popFirst())
      for word in words {
        try link(source, vertex(String(word.trimmingPrefix("-"))), isDirected, relation, Fields())
      }
    case .matrix: try words.forEach(readCell)
    }
  }

  private var matrixSize: (rows: Int64, columns: Int64) {
    (Int64(firstMode ?? count ?? 0), Int64((count ?? 0) - (firstMode ?? 0)))
  }

  private func readCell(_ word: String) throws {
    let (rows, columns) = matrixSize
    guard cell < rows * columns else {
      throw error("the matrix has more than \(rows) rows of \(columns) numbers")
    }
    guard let weight = AttributeValue(number: word) else {
      throw error("\(Wording.quoted(word)) in the matrix is not a number")
    }
    let (row, column) = cell.quotientAndRemainder(dividingBy: Int(columns))
    cell += 1
    guard Double(word) != 0 else { return }
    var fields = Fields()
    fields["weight"] = weight
    link(row + 1, (firstMode ?? 0) + column + 1, firstMode == nil, relation, fields)
  }

  private func link(
    _ source: Int, _ target: Int, _ isDirected: Bool, _ relation: String?, _ fields: Fields
  ) {
    writer.link(
      String(source), String(target), isDirected: isDirected, relation: relation, fields, line: line
    )
  }

  private func vertex(_ word: String?) throws -> Int {
    guard let word else { throw error("this line needs two vertices") }
    guard let vertex = Int(word), vertex >= 1, vertex <= count ?? 0 else {
      throw error(
        "\(Wording.quoted(word)) is not a vertex: they are numbered from 1 to \(count ?? 0)")
    }
    return vertex
  }

  private func name(ofRelation number: String) -> String {
    relations[number] ?? "relation\(number)"
  }

  private func mode(of vertex: Int) -> Fields {
    var fields = Fields()
    fields["mode"] = firstMode.map { .json(vertex <= $0 ? "1" : "2") }
    return fields
  }

  /// The rest of a line: a few numbers, perhaps a shape, pairs of a key and a value, and a time.
  private func fields(
    _ words: ArraySlice<String>, numbers: [String], adding fields: Fields = Fields()
  ) -> Fields {
    var (words, fields) = (words, fields)
    if words.last?.hasSuffix("]") == true, let start = words.lastIndex(where: { $0.hasPrefix("[") })
    {
      fields["time"] = .text(words[start...].joined())
      words = words[..<start]
    }
    for key in numbers {
      guard let number = words.first.flatMap(AttributeValue.init(number:)) else { break }
      fields[key] = number
      words.removeFirst()
    }
    if !words.count.isMultiple(of: 2) {
      fields["shape"] = words.popFirst().map(AttributeValue.text)
    }
    while let key = words.popFirst(), let value = words.popFirst() {
      fields[key == "l" ? "label" : key] = AttributeValue(numberOrText: value)
    }
    return fields
  }

  /// What white space parts, where a word in quotes may hold some.
  private func words(in bytes: [UInt8]) throws -> [String] {
    let quote = UInt8(ascii: "\"")
    var (rest, words) = (bytes[...], [String]())
    while let start = rest.firstIndex(where: { $0 > 0x20 }) {
      var word = rest[start...].prefix { $0 > 0x20 }
      var end = word.endIndex
      if rest[start] == quote {
        // A quote inside a label is not escaped, so only one at the end of a word closes it.
        let closer = (start + 1..<bytes.count).first {
          bytes[$0] == quote && ($0 + 1 == bytes.count || bytes[$0 + 1] <= 0x20)
        }
        guard let closer else { throw error("this quote is never closed") }
        (word, end) = (bytes[start + 1..<closer], closer + 1)
      }
      guard let text = String(validUTF8: word) else {
        var error = error("this line is not UTF-8")
        error.needsEncoding = true
        throw error
      }
      words.append(Entities.decoded(text))
      rest = rest[end...]
    }
    return words
  }

  private func error(_ message: String) -> FormatError { FormatError(line: line, message) }
}
