import CharacterGraphSupport

/// The words of a key or of a file's name, and what they hint at. Hints only break ties.
struct KeyWords {
  /// In lower case. Digits are words of their own.
  let all: [String]

  init(_ key: String) {
    var words: [String] = []
    var previous: Character?
    for letter in Self.withoutRemark(key).prefix(80) {
      defer { previous = letter.isLetter || letter.isNumber ? letter : nil }
      guard letter.isLetter || letter.isNumber else { continue }
      let startsWord = previous.map {
        $0.isNumber != letter.isNumber || ($0.isLowercase && letter.isUppercase)
      }
      if startsWord ?? true { words.append("") }
      words[words.count - 1] += letter.lowercased()
    }
    // `name_en` is a name.
    if words.count == 2, Glossary.names.contains(words[0]), Glossary.languages.contains(words[1]) {
      words.removeLast()
    }
    // So is `itemLabel`, though a bare `label` only stands in for one.
    if words.count > 1, words.last == "label" { words[words.count - 1] = "name" }
    // Such as `userid` and `firstname`.
    all = words.flatMap { word -> [String] in
      for suffix in ["id", "ids", "name"] where word.hasSuffix(suffix) {
        let start = String(word.dropLast(suffix.count))
        if Glossary.ties.contains(start) || Glossary.characters.contains(start)
          || ["source", "target", "from", "to"].contains(start)
        {
          return [start, suffix]
        }
      }
      return [word]
    }
  }

  init(words: [String]) { all = words }

  /// `Partners` for `Partners (space separated)`. One word in brackets is part of the key.
  private static func withoutRemark(_ key: String) -> Substring {
    guard key.hasSuffix(")"), let start = key.firstIndex(of: "("), start > key.startIndex,
      key[start...].contains(" ")
    else { return key[...] }
    return key[..<start]
  }

  private static let irregular = [
    "people": "person", "children": "child", "grandchildren": "grandchild", "wives": "wife",
    "species": "species", "series": "series", "movies": "movie", "vertices": "vertex",
    "heroes": "hero", "superheroes": "superhero", "nemesis": "nemesis",
  ]

  static func singular(_ word: String) -> String {
    if let known = irregular[word] { return known }
    if word.hasSuffix("ies"), word.count > 4 { return word.dropLast(3) + "y" }
    if ["sses", "shes", "ches", "xes"].contains(where: word.hasSuffix) {
      return String(word.dropLast(2))
    }
    return word.hasSuffix("s") && !["ss", "us"].contains(where: word.hasSuffix) && word.count > 2
      ? String(word.dropLast()) : word
  }

  /// The words that say what it is about: `house` in `houseIds`, `parent` in `parent2_name`.
  var subject: [String] {
    all.map(Self.singular).filter {
      !Glossary.ids.contains($0) && !Glossary.names.contains($0) && !Glossary.wrappers.contains($0)
        && !$0.allSatisfy(\.isNumber) && $0 != "url"
    }
  }

  var noun: String? { subject.last }
  var isID: Bool {
    [all.first, all.last].contains { $0.map { Glossary.ids.contains(Self.singular($0)) } == true }
  }
  var isName: Bool {
    all.last { Int($0) == nil }.map { Glossary.names.contains($0) || $0.hasSuffix("name") } == true
  }
  /// Whether a column with this key says whom its row is about.
  var identifies: Bool { isName || isID || meansCharacters || all == ["title"] || all == ["label"] }
  var isPlural: Bool { all.last.map { Self.singular($0) != $0 } == true }
  var meansCharacters: Bool { noun.map(Glossary.characters.contains) == true }
  var meansLinks: Bool { noun.map(Glossary.links.contains) == true }
  var isMeasure: Bool {
    isCount || ["weight", "strength", "score"].contains(noun) || all == ["value"]
  }
  var isWork: Bool { noun.map(Glossary.works.contains) == true }
  var isCount: Bool { all.contains(where: Glossary.counts.contains) }

  /// Whether it says what one person is to another: `father`, `spouse_id` or `reportsTo`.
  var isTie: Bool { isTie(among: Glossary.ties) }

  func isTie(among ties: Set<String>) -> Bool {
    let words = subject.filter { !["of", "to", "by", "with"].contains($0) }
    return !isCount && !["is", "has"].contains(all.first)
      && (ties.contains(subject.joined()) || words.last.map(ties.contains) == true)
  }

  /// Whether it says no more than that there is a reference: `id`, `target` or `characterName`.
  var isGenericReference: Bool {
    subject.allSatisfy {
      Glossary.characters.contains($0) || ["target", "to", "with", "who", "other"].contains($0)
    }
  }

  /// Whether a row with this cell is far more likely a header than data.
  var isTypicalOfHeaders: Bool {
    (all.count <= 3 && (isID || isName))
      || (subject.count == 1 && (meansCharacters || isWork) && !all.contains { Int($0) ?? 0 > 2 })
      || [Glossary.sources, Glossary.targets, Glossary.relations, Glossary.types, ["weight"]]
        .contains { $0.contains(all.joined()) }
  }
}

extension NodeKind {
  /// Whether a key's noun, such as `house` in `house_ids`, names this kind.
  func isNamed(by words: KeyWords) -> Bool {
    self == .character
      ? words.meansCharacters : words.noun != nil && words.noun == KeyWords(name).noun
  }
}
