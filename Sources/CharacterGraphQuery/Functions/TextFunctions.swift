import CharacterGraphSupport

// Text is counted and cut by Unicode scalars.
extension Function {
  static let textual: [Function] = [
    text("toLower") { $0.lowercased() },
    text("toUpper") { $0.uppercased() },
    text("trim") { $0.trimmed },
    text("lTrim") { String($0.unicodeScalars.drop(while: \.properties.isWhitespace)) },
    text("rTrim") {
      String(
        scalars: $0.unicodeScalars.reversed().drop(while: \.properties.isWhitespace).reversed())
    },
    Function("left", .string, .integer, gives: .string) {
      .string(String($0.first.asText.unicodeScalars.prefix(try $0.second.length())))
    },
    Function("right", .string, .integer, gives: .string) {
      .string(String($0.first.asText.unicodeScalars.suffix(try $0.second.length())))
    },
    Function("substring", .string, .integer, .integer, optional: 1, gives: .string) {
      let rest = $0.first.asText.unicodeScalars.dropFirst(try $0.second.length())
      return .string(String($0.third.isNull ? rest : rest.prefix(try $0.third.length())))
    },
    Function("split", .string, .string, gives: .list) {
      .list(try $0.parts().map(Value.string))
    },
    Function("replace", .string, .string, .string, gives: .string) {
      guard !$0.second.asText.isEmpty else { return $0.first }
      let parts = try $0.parts()
      try $0.execution.budget.require(Double(parts.count) * Double($0.third.asText.utf8.count) / 24)
      return .string(parts.joined(separator: $0.third.asText))
    },
  ]

  private static func text(_ name: String, _ body: @escaping @Sendable (String) -> String)
    -> Function
  {
    Function(name, .string, gives: .string) { .string(body($0.first.asText)) }
  }
}

extension Arguments {
  /// The first text, cut at each occurrence of the second.
  fileprivate func parts() throws -> [String] {
    let (text, separator) = (first.asText, second.asText)
    try execution.budget.require(Double(text.utf8.count / max(separator.utf8.count, 1)))
    guard !separator.isEmpty else { return text.unicodeScalars.map(String.init) }
    return text.withBytes { text in
      separator.withBytes { separator in
        var (parts, rest) = ([String](), text)
        while let offset = rest.offset(of: separator) {
          parts.append(rest.part(0..<offset).string)
          rest = rest.part(offset + separator.count..<rest.count)
        }
        return parts + [rest.string]
      }
    }
  }
}

extension QueryValue {
  fileprivate func length() throws(QueryError) -> Int {
    guard asInt >= 0 else { throw QueryError("a place or a length in text cannot be negative") }
    return asInt
  }
}

extension String {
  init(scalars: some Sequence<Unicode.Scalar>) { self.init(UnicodeScalarView(scalars)) }
}

extension Bytes {
  /// Where `wanted` first occurs.
  func offset(of wanted: Bytes) -> Int? {
    stride(from: 0, through: count - wanted.count, by: 1).first {
      part($0..<$0 + wanted.count) == wanted
    }
  }
}
