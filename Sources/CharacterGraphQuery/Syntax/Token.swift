import CharacterGraphSupport

/// A query's text, by Unicode scalar.
struct Source {
  let scalars: [Unicode.Scalar]

  init(_ text: String) throws(QueryError) {
    scalars = Array(text.unicodeScalars.prefix(QueryLimits.length + 1))
    guard scalars.count <= QueryLimits.length else {
      throw QueryError(
        "the query is longer than \(Wording.count(QueryLimits.length, "character"))",
        advice: "Pass long values as parameters.")
    }
  }

  subscript(span: Span) -> String { String(String.UnicodeScalarView(scalars[span])) }
}

struct Token {
  enum Kind: Equatable {
    /// A keyword or a name.
    case word(String)
    /// A name in backticks, which is never a keyword.
    case quotedName(String)
    case parameter(String)
    /// Without its sign, since the smallest integer has no positive twin.
    case integer(UInt64)
    case float(Double)
    case string(String)
    case symbol(String)
    case end
  }

  let kind: Kind
  let span: Span
  /// A symbol, or a word in capitals. It is empty for any other token.
  let spelling: String

  init(_ kind: Kind, at span: Span) {
    self.kind = kind
    self.span = span
    spelling =
      switch kind {
      case .word(let word): word.uppercased()
      case .symbol(let symbol): symbol
      default: ""
      }
  }

  var name: String? {
    switch kind {
    case .word(let name), .quotedName(let name): name
    default: nil
    }
  }
}
