import CharacterGraphSupport

/// A part of a query's text, counted in Unicode scalars.
typealias Span = Range<Int>

/// Why a query was refused, or could not go on.
package struct QueryError: Error {
  package let message: String
  package let advice: String?
  /// Nil where no one place is at fault.
  var span: Span?

  init(_ message: String, advice: String? = nil, at span: Span? = nil) {
    self.message = message
    self.advice = advice
    self.span = span
  }

  /// For a name that is none of `known`.
  init(_ message: String, mistyped name: String, among known: [String], at span: Span) {
    let near = Spelling.nearest(to: name, among: known.sorted()).first
    self.init(message, advice: near.map { "Did you mean \($0)?" }, at: span)
  }

  /// The same error, at `span` unless it has a place already.
  func placed(at span: Span) -> QueryError {
    QueryError(message, advice: advice, at: self.span ?? span)
  }

  /// Where the fault is in the query's text, counted from 1.
  package func place(in text: String) -> (line: Int, column: Int)? {
    guard let span else { return nil }
    let before = text.unicodeScalars.prefix(span.lowerBound)
    let lines = before.split(separator: "\n", omittingEmptySubsequences: false)
    return (lines.count, lines[lines.count - 1].count + 1)
  }
}
