import CharacterGraphSupport
import StreamingJSON

/// Turns a syntax error into a message, naming what the input is when it is something else.
enum InputDiagnosis {
  /// How many of an input's first bytes `explain` can use.
  static let headSize = Formats.headSize

  /// Lends `body` an input's bytes, and words the faults of syntax that it throws.
  static func explaining<Result>(
    _ file: String, _ bytes: @escaping ByteSource, _ body: (@escaping ByteSource) throws -> Result
  ) throws -> Result {
    var head: [UInt8] = []
    do {
      return try body { buffer in
        let count = try bytes(buffer)
        head += buffer.prefix(min(count, headSize - head.count))
        return count
      }
    } catch let error as JSONSyntaxError {
      throw explain(error, file: file, head: head)
    } catch let fault as CSVFault {
      throw explain(fault, file: file, head: head)
    }
  }

  static func explain(_ error: JSONSyntaxError, file: String, head: [UInt8]) -> GraphError {
    if let refusal = Formats.refusal(of: file, head: head) { return refusal }
    if error.location.line == 1, looksLikeTable(head) {
      return GraphError(
        .invalidInput, "\(file) is not JSON, and may be a table",
        advice: "To read it as one, add \(.format, "csv").")
    }
    let place = SourcePlace(file: file, error.location)
    return GraphError(
      .invalidInput, "\(error.message)\(place.path.map { " (at \($0))" } ?? "")",
      advice: advice(for: error.reason), at: place)
  }

  private static func explain(_ fault: CSVFault, file: String, head: [UInt8]) -> GraphError {
    let start = head.filter { $0 > 0x20 && $0 < 0x80 }
    guard ["{\"", "[{", "[["].contains(where: { start.starts(with: $0.utf8) }) else {
      return GraphError(fault, file: file)
    }
    return GraphError(
      .invalidInput, "\(file) is JSON, not a table",
      advice: "To read it as JSON, add \(.format, "json").")
  }

  private static func looksLikeTable(_ head: [UInt8]) -> Bool {
    let line = head.prefix { $0 != 0x0A }
    return !line.contains(where: "{[".utf8.contains) && line.contains(where: ",;\t".utf8.contains)
  }

  private static func advice(for reason: JSONSyntaxError.Reason) -> Phrase? {
    switch reason {
    case .invalidUTF8:
      "If it is Latin-1 or Windows text, add \(.encoding, "windows-1252")."
    case .cutOff:
      "If it is a download, fetch it again."
    case .unexpected(UInt8(ascii: "`"), _):
      "If that is a Markdown code fence, delete the ``` lines and any text around them."
    case .unexpected(UInt8(ascii: "<"), _):
      "If that is an HTML error page among the others, download them again with curl -f."
    case .unexpected(UInt8(ascii: "'"), _):
      "JSON strings are in double quotes. From Python, write it with json.dump."
    case .unexpected(let byte, .value) where "NTFI".utf8.contains(byte):
      "JSON has null, true and false in lower case, and no NaN or Infinity."
    case .tooLarge:
      "If that value holds the records, name their path with \(.records)."
    default:
      nil
    }
  }
}
