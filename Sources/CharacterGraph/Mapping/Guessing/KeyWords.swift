import CharacterGraphSupport

/// The words of a key or of a file's name, and what they hint at. Hints only break ties.
struct KeyWords {
  private static func set(_ text: String) -> Set<String> {
    Set(text.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  /// What one person is to another. Like the other lists, in the singular.
  private static let ties = set(
    """
    friend ally enemy rival nemesis father mother dad mom parent child kid son daughter offspring
    sibling brother sister twin spouse wife husband partner consort lover married marriage relative
    kin cousin uncle aunt nephew niece grandfather grandmother grandparent grandchild ancestor
    descendant heir successor predecessor boss manager supervisor superior subordinate mentor
    master apprentice teacher student pupil advisor guardian ward leader lord overlord liege founder
    servant follower following follow know knows contact colleague teammate neighbor neighbour
    companion sidekick associate acquaintance killer victim killed related relation relationship
    connection reportsto marriedto killedby bestfriend pid fid mid ma pa tie padre madre vater mutter
    """)
  private static let characters = set(
    """
    character char person user member actor cast figure individual hero heroine villain superhero
    node vertex personage personaje personagem personnage personaggio figur speaker employee player
    """)
  private static let ids = set("id uid guid uuid pk fk ref key slug no nr")
  private static let names = set("name nombre nom nome naam navn namn имя 名前 姓名 名字 名称 이름")
  /// What says how something is written or wrapped, and not what it is.
  private static let wrappers = set(
    """
    data datum item result record rec entry row list field attribute property value info detail all
    input output file page part export table sheet dump stdin the stream root doc object content
    """)
  /// What characters appear in, and may be named after.
  private static let works = set(
    """
    book novel play film movie show series season episode scene chapter act story comic issue work
    title game topic thread event battle anime manga franchise universe
    """)
  private static let counts = set("count num number total n nb amount age year date")

  /// In lower case. Digits are words of their own.
  let all: [String]

  init(_ key: String) {
    var words: [String] = []
    var previous: Character?
    for letter in key.prefix(80) {
      defer { previous = letter.isLetter || letter.isNumber ? letter : nil }
      guard letter.isLetter || letter.isNumber else { continue }
      let startsWord = previous.map {
        $0.isNumber != letter.isNumber || ($0.isLowercase && letter.isUppercase)
      }
      if startsWord ?? true { words.append("") }
      words[words.count - 1] += letter.lowercased()
    }
    // Such as `userid` and `firstname`.
    all = words.flatMap { word -> [String] in
      for suffix in ["id", "ids", "name"] where word.hasSuffix(suffix) {
        let start = String(word.dropLast(suffix.count))
        if Self.ties.contains(start) || Self.characters.contains(start)
          || ["source", "target", "from", "to"].contains(start)
        {
          return [start, suffix]
        }
      }
      return [word]
    }
  }

  init(words: [String]) { all = words }

  static func singular(_ word: String) -> String {
    let irregular = [
      "people": "person", "children": "child", "grandchildren": "grandchild", "wives": "wife",
      "species": "species", "series": "series", "movies": "movie", "vertices": "vertex",
      "heroes": "hero", "superheroes": "superhero", "nemesis": "nemesis",
    ]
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
      !Self.ids.contains($0) && !Self.names.contains($0) && !Self.wrappers.contains($0)
        && !$0.allSatisfy(\.isNumber) && $0 != "url"
    }
  }

  var noun: String? { subject.last }
  var isID: Bool {
    [all.first, all.last].contains { $0.map { Self.ids.contains(Self.singular($0)) } == true }
  }
  var isName: Bool {
    all.last { Int($0) == nil }.map { Self.names.contains($0) || $0.hasSuffix("name") } == true
  }
  /// Whether a column with this key says whom its row is about.
  var identifies: Bool { isName || isID || meansCharacters || all == ["title"] || all == ["label"] }
  var isPlural: Bool { all.last.map { Self.singular($0) != $0 } == true }
  var meansCharacters: Bool { noun.map(Self.characters.contains) == true }
  var meansLinks: Bool {
    ["edge", "link", "arc", "tie", "relation", "relationship", "connection"].contains(noun)
  }
  var isMeasure: Bool {
    isCount || ["weight", "strength", "score"].contains(noun) || all == ["value"]
  }
  var isWork: Bool { noun.map(Self.works.contains) == true }
  var isCount: Bool { all.contains(where: Self.counts.contains) }

  /// Whether it says what one person is to another: `father`, `spouse_id` or `reportsTo`.
  var isTie: Bool {
    let words = subject.filter { !["of", "to", "by", "with"].contains($0) }
    return !isCount && !["is", "has"].contains(all.first)
      && (Self.ties.contains(subject.joined()) || words.last.map(Self.ties.contains) == true)
  }

  /// Whether it says no more than that there is a reference: `id`, `target` or `characterName`.
  var isGenericReference: Bool {
    subject.allSatisfy {
      Self.characters.contains($0) || ["target", "to", "with", "who", "other"].contains($0)
    }
  }

  /// Whether a row with this cell is far more likely a header than data.
  var isTypicalOfHeaders: Bool {
    (all.count <= 3 && (isID || isName))
      || (subject.count == 1 && (meansCharacters || isWork) && !all.contains { Int($0) ?? 0 > 2 })
      || [
        "source", "target", "from", "to", "weight", "type", "destination", "parent", "relation",
        "relationship",
      ].contains(
        all.joined())
  }
}

extension NodeKind {
  /// Whether a key's noun, such as `house` in `house_ids`, names this kind.
  func isNamed(by words: KeyWords) -> Bool {
    self == .character
      ? words.meansCharacters : words.noun != nil && words.noun == KeyWords(name).noun
  }
}
