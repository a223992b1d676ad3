import CharacterGraphSupport

/// The links of a header such as `<https://host/people?page=2>; rel="next", <…>; rel="last"`.
struct LinkHeader {
  private var targets: [String: String] = [:]

  init(_ text: String) {
    for link in Self.split(text[...], at: ",") {
      let parts = Self.split(link, at: ";").map { String($0).trimmed }
      guard let target = parts.first, target.hasPrefix("<"), target.hasSuffix(">") else { continue }
      for parameter in parts.dropFirst() {
        let halves = parameter.lowercased().split(separator: "=", maxSplits: 1)
        guard halves.count == 2, String(halves[0]).trimmed == "rel" else { continue }
        for relation in halves[1].split(whereSeparator: " \"'".contains).map(String.init) {
          targets[relation] = targets[relation] ?? String(target.dropFirst().dropLast())
        }
      }
    }
  }

  var next: String? { targets["next"] }
  var previous: String? { targets["prev"] ?? targets["previous"] }

  /// Splits outside of `<…>` and `"…"`, either of which may hold the separator.
  private static func split(_ text: Substring, at separator: Character) -> [Substring] {
    var closer: Character?
    var isEscaped = false
    return text.split { character in
      guard closer == nil else {
        if character == closer, !isEscaped { closer = nil }
        isEscaped = closer == "\"" && character == "\\" && !isEscaped
        return false
      }
      closer = ["<": ">", "\"": "\""][character]
      return character == separator
    }
  }
}
