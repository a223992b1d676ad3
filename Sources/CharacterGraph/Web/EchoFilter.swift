import CharacterGraphSupport

/// Takes secrets out of the addresses in a response, in whatever format it is.
///
/// `https://host/people/1?api_key=abc123&size=2` becomes `https://host/people/1?size=2`.
struct EchoFilter: Sendable {
  /// `&` as JSON, XML and an address inside another may spell it.
  private static let ampersands = [#"\u0026"#, "&amp;", "&#38;", "&#038;", "&", "%26"]
    .map { Array($0.utf8) }
  private static let questionMarks = ["?", "%3F"].map { Array($0.utf8) }
  /// A shorter value in a path is more likely an id.
  private static let shortestInPath = 16
  private static let longestAddress = 64 << 10

  /// The ways to spell the ends of the parameters that go.
  private let endings: [[UInt8]]
  /// The ways to spell the end of a login, `:password@`.
  private let logins: [[UInt8]]

  /// - Parameters:
  ///   - values: They go under any name.
  ///   - parameters: Each `name=value` of a value that is too short to be told by itself.
  init(values: [String], parameters: [String], password: String?) {
    func spellings(_ text: String) -> [[UInt8]] {
      let escaped = text.percentEncoded { "-._~".utf8.contains($0) }
      let inJSON = [text.replacing("/", with: #"\/"#), text.replacing("=", with: #"\u003d"#)]
      return Set([text, escaped] + inJSON).map { Array($0.utf8) }
    }
    endings = Set((values + parameters).flatMap(spellings)).sorted { $0.count > $1.count }
    logins = (password.map(spellings) ?? []).map { $0 + "@".utf8 }
  }

  var isEmpty: Bool { endings.isEmpty && logins.isEmpty }

  func reading(_ read: @escaping ImportInput.Read) -> ImportInput.Read {
    var (ready, held) = (ArraySlice<UInt8>(), [UInt8]())
    return { buffer in
      while ready.isEmpty {
        let count = try read(buffer)
        held += buffer.prefix(count)
        if held.isEmpty { return 0 }
        // The last word may be an address that goes on in the next chunk.
        let end = held.suffix(Self.longestAddress).lastIndex(where: Self.endsAddress).map { $0 + 1 }
        let cut = count == 0 ? held.count : end ?? max(held.count - Self.longestAddress, 0)
        ready = cleaned(Array(held[..<cut]))[...]
        held.removeFirst(cut)
      }
      let part = ready.prefix(buffer.count)
      buffer.copyBytes(from: part)
      ready = ready.dropFirst(part.count)
      return part.count
    }
  }

  func cleaned(_ text: [UInt8]) -> [UInt8] {
    let text = endings.reduce(text) { Self.removing($1, from: $0, span: Self.parameter) }
    return logins.reduce(text) { Self.removing($1, from: $0, span: Self.login) }
  }

  /// - Parameter span: Given the word up to a match, its length and what follows, it says how many
  ///   bytes go before the end of the match and after it.
  private static func removing(
    _ secret: [UInt8], from text: [UInt8],
    span: (ArraySlice<UInt8>, Int, ArraySlice<UInt8>) -> (before: Int, after: Int)?
  ) -> [UInt8] {
    var (kept, rest) = ([UInt8](), text[...])
    while let match = rest.firstRange(of: secret) {
      kept += rest[..<match.upperBound]
      rest = rest[match.upperBound...]
      let recent = kept.suffix(secret.count + 2048)
      let word = recent[
        (recent.lastIndex(where: endsAddress).map { $0 + 1 } ?? recent.startIndex)...]
      guard word.count > secret.count, let (before, after) = span(word, secret.count, rest) else {
        continue
      }
      kept.removeLast(before)
      rest = rest.dropFirst(after)
    }
    return kept + rest
  }

  private static func parameter(_ word: ArraySlice<UInt8>, _ length: Int, _ rest: ArraySlice<UInt8>)
    -> (before: Int, after: Int)?
  {
    guard rest.first.map({ $0.isASCIILetter || $0.isASCIIDigit }) != true else { return nil }
    var name = word.dropLast(length)
    let isValue = ["=", "%3D", #"\u003d"#].contains { name.suffix($0.count).elementsEqual($0.utf8) }
    guard isValue || word.suffix(length).contains(UInt8(ascii: "=")) else {
      let isInPath = length >= shortestInPath && name.last == UInt8(ascii: "/")
      return isInPath ? (length, 0) : nil
    }
    // With a value that is too short to stand alone, the name is in the match.
    for _ in 0..<(isValue ? 64 : 1) {
      func ends(with mark: [UInt8]) -> Bool { name.suffix(mark.count).elementsEqual(mark) }
      let size = word.count - name.count
      if let mark = ampersands.first(where: ends) { return (size + mark.count, 0) }
      if let mark = questionMarks.first(where: ends) {
        return ampersands.first { rest.starts(with: $0) }.map { (size, $0.count) }
          ?? (size + mark.count, 0)
      }
      name = name.dropLast()
    }
    return nil
  }

  private static func login(_ word: ArraySlice<UInt8>, _ length: Int, _ rest: ArraySlice<UInt8>)
    -> (before: Int, after: Int)?
  {
    guard let slash = word.dropLast(length).lastIndex(of: UInt8(ascii: "/")),
      ["://", #":\/\/"#].contains(where: { word[...slash].suffix($0.count).elementsEqual($0.utf8) })
    else { return nil }
    return (word.endIndex - slash - 1, 0)
  }

  private static func endsAddress(_ byte: UInt8) -> Bool {
    byte <= 0x20 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "<")
      || byte == UInt8(ascii: ">")
  }
}
