import CharacterGraphSupport

/// Cuts a query into tokens. An arrow is several, since `a<-1` is a comparison.
struct Lexer {
  private static let pairs: Set = ["<>", "!=", "<=", ">=", "=~", ".."]
  private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
    "\\": "\\", "'": "'", "\"": "\"", "/": "/", "b": "\u{8}", "f": "\u{C}", "n": "\n", "r": "\r",
    "t": "\t",
  ]

  private let source: Source
  private var offset = 0

  /// The last is always `.end`.
  static func tokens(of source: Source) throws(QueryError) -> [Token] {
    var lexer = Lexer(source: source)
    var tokens: [Token] = []
    repeat {
      try lexer.skipSpace()
      let start = lexer.offset
      tokens.append(Token(try lexer.next(), at: start..<lexer.offset))
    } while tokens.last?.kind != .end
    return tokens
  }

  private mutating func next() throws(QueryError) -> Token.Kind {
    let start = offset
    guard let first = peek() else { return .end }
    if first.isDigit || first == "." && peek(1)?.isDigit == true { return try number() }
    if first == "_" || first.properties.isXIDStart { return .word(take(while: \.isInName)) }
    if first == "`" { return .quotedName(try quotedName()) }
    if first == "'" || first == "\"" { return .string(try string(closedBy: first)) }
    offset += 1
    if first == "$" {
      if peek() == "`" { return .parameter(try quotedName()) }
      guard peek()?.isInName == true else { throw fault("expected a name after $", from: start) }
      return .parameter(take(while: \.isInName))
    }
    if let second = peek(), case let pair = String(first) + String(second),
      Self.pairs.contains(pair)
    {
      offset += 1
      return .symbol(pair == "!=" ? "<>" : pair)
    }
    guard "()[]{}<>=+-*/%^.,:;|".unicodeScalars.contains(first) else {
      throw QueryError(
        "\(Wording.quoted(String(first))) has no meaning here", advice: first.advice,
        at: start..<offset)
    }
    return .symbol(String(first))
  }

  private mutating func skipSpace() throws(QueryError) {
    while true {
      _ = take { $0.properties.isWhitespace || $0 == "\u{FEFF}" }
      let start = offset
      if skip("//") {
        _ = take { $0 != "\n" && $0 != "\r" }
      } else if skip("/*") {
        while !skip("*/") {
          guard peek() != nil else { throw fault("this comment is never closed", from: start) }
          offset += 1
        }
      } else {
        return
      }
    }
  }

  private mutating func number() throws(QueryError) -> Token.Kind {
    let start = offset
    let radix = skip("0x") || skip("0X") ? 16 : skip("0o") ? 8 : 10
    let digits = take(while: radix == 10 ? \.isDigit : \.isInName)
    let wholeEnd = offset
    if radix == 10 {
      if peek() == ".", peek(1)?.isDigit == true {
        offset += 1
        _ = take(while: \.isDigit)
      }
      if skip("e") || skip("E") { _ = skip("-") || skip("+") }
      _ = take(while: \.isInName)
    }
    let text = source[start..<offset]
    if offset == wholeEnd {
      // Some versions of the language read these as octal, and some as decimal.
      guard radix != 10 || digits == "0" || !digits.hasPrefix("0") else {
        throw fault("an integer cannot start with 0", from: start)
      }
      if let integer = UInt64(digits, radix: radix) { return .integer(integer) }
      if radix == 10 {
        throw fault("\(Wording.clipped(text)) is too large an integer", from: start)
      }
    } else if let float = Double(text) {
      guard float.isFinite else {
        throw fault("\(Wording.clipped(text)) is too large", from: start)
      }
      return .float(float)
    }
    throw fault("\(Wording.clipped(text)) is not a number", from: start)
  }

  private mutating func quotedName() throws(QueryError) -> String {
    let start = offset
    var parts: [String] = []
    while skip("`") {
      parts.append(take { $0 != "`" })
      guard skip("`") else { throw fault("this ` is never closed", from: start) }
    }
    return parts.joined(separator: "`")
  }

  private mutating func string(closedBy quote: Unicode.Scalar) throws(QueryError) -> String {
    let start = offset
    offset += 1
    var text = ""
    while true {
      text += take { $0 != quote && $0 != "\\" }
      guard peek() != nil else { throw fault("this quote is never closed", from: start) }
      if skip(String(quote)) { return text }
      text.unicodeScalars.append(try escape())
    }
  }

  private mutating func escape() throws(QueryError) -> Unicode.Scalar {
    let start = offset
    if let letter = peek(1), let scalar = Self.escapes[letter] {
      offset += 2
      return scalar
    }
    var code = skip("\\u") ? hexadecimal(digits: 4) : skip("\\U") ? hexadecimal(digits: 8) : nil
    if let high = code, (0xD800..<0xDC00).contains(high), skip("\\u"),
      let low = hexadecimal(digits: 4), (0xDC00..<0xE000).contains(low)
    {
      code = 0x10000 + (high - 0xD800) << 10 + (low - 0xDC00)
    }
    guard let scalar = code.flatMap(Unicode.Scalar.init) else {
      throw QueryError(
        "this is not an escape", advice: #"Write a backslash as \\, and a code as \u00E9."#,
        at: start..<start + 1)
    }
    return scalar
  }

  private mutating func hexadecimal(digits count: Int) -> UInt32? {
    guard (0..<count).allSatisfy({ peek($0)?.properties.isASCIIHexDigit == true }) else {
      return nil
    }
    offset += count
    return UInt32(source[offset - count..<offset], radix: 16)
  }

  private func peek(_ ahead: Int = 0) -> Unicode.Scalar? {
    offset + ahead < source.scalars.count ? source.scalars[offset + ahead] : nil
  }

  private mutating func skip(_ text: String) -> Bool {
    guard source.scalars[offset...].starts(with: text.unicodeScalars) else { return false }
    offset += text.unicodeScalars.count
    return true
  }

  private mutating func take(while belongs: (Unicode.Scalar) -> Bool) -> String {
    let start = offset
    while let scalar = peek(), belongs(scalar) { offset += 1 }
    return source[start..<offset]
  }

  private func fault(_ message: String, from start: Int) -> QueryError {
    QueryError(message, at: start..<offset)
  }
}

extension Unicode.Scalar {
  fileprivate var isDigit: Bool { ("0"..."9").contains(self) }
  fileprivate var isInName: Bool { properties.isXIDContinue }

  /// For what word processors put in, and for the operators of other languages.
  fileprivate var advice: String? {
    if properties.isQuotationMark { return "Use straight quotes: ' or \"." }
    if properties.isDash { return "Use a plain hyphen: -." }
    return self == "&" ? "Write AND." : self == "!" ? "Write NOT." : nil
  }
}
