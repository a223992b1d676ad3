import CharacterGraph
import CharacterGraphQuery
import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension Option {
  static let parameter = Option(
    name: "param", value: "NAME=JSON", isRepeatable: true,
    help: "Give $NAME in the query a value; repeatable")
}

extension Call {
  /// A query with every `--param`. The text `-` stands for standard input.
  func patternMatch(_ text: String, _ console: Console) throws -> PatternMatch {
    var parameters: [String: JSONValue] = [:]
    for pair in texts(.parameter) {
      let parts = pair.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      guard parts.count == 2 else {
        throw UsageError(message: "--param needs NAME=JSON, not \(Wording.quoted(pair))")
      }
      let (name, json) = (String(parts[0].trimmingPrefix("$")), String(parts[1]))
      guard let value = try? StreamingJSONDecoder().decode(JSONValue.self, from: Data(json.utf8))
      else {
        throw UsageError(
          message: "the value of \(Wording.clipped(name)) is not JSON",
          advice: "Text goes in quotes: --param \(Wording.shellWord("\(name)=\(json.jsonText)")).")
      }
      guard parameters.updateValue(value, forKey: name) == nil else {
        throw UsageError(message: "--param \(Wording.clipped(name)) is given twice")
      }
    }
    return PatternMatch(text == "-" ? try console.readQuery() : text, parameters: parameters)
  }
}

extension Console {
  /// Shows the line of the query that an error is in, with a caret under the place.
  func pointing(at error: any Error, in match: PatternMatch?) -> any Error {
    guard let match, let place = (error as? GraphError)?.place else { return error }
    let line = match.text.unicodeScalars
      .split(separator: "\n", omittingEmptySubsequences: false)[place.line - 1]
    func shown(_ part: some Sequence<Unicode.Scalar>) -> String {
      String(String.UnicodeScalarView(part.map { $0.properties.isWhitespace ? " " : $0 }))
    }
    let before = line.prefix(place.column - 1)
    let lead = ((before.count > 50 ? "…" : "") + shown(before.suffix(50))).printable
    let rest = Wording.clipped(shown(line.dropFirst(before.count)).trimmed, to: 25)
    let caret = errorStyle.apply(.red, to: "^")
    errors.write("  \(lead)\(rest)\n  \(Printable.spaces(lead.displayWidth))\(caret)\n")
    return error
  }

  /// It stops reading once there is more than the longest query could be.
  fileprivate func readQuery() throws -> String {
    var bytes: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    while bytes.count <= 4 * QueryLimits.length + 4,
      case let count = try buffer.withUnsafeMutableBytes({ try input.readBytes(into: $0) }),
      count > 0
    {
      bytes += buffer.prefix(count)
    }
    let text = String(decoding: bytes, as: UTF8.self)
    guard text.utf8.elementsEqual(bytes) || bytes.count > 4 * QueryLimits.length else {
      throw GraphError(.invalidInput, "the query is not UTF-8", advice: "Save it as UTF-8.")
    }
    return text
  }
}
