import CharacterGraphSupport
import StreamingJSON

/// A scene's nodes sorted into named groups, each with its colour.
struct ColorKey {
  let title: String
  private(set) var groups: [(name: String, color: String)] = []
  /// Each node's group.
  private(set) var membership: [Int] = []

  /// The one that was asked for, else by kind if there are several, else by community.
  static func coloring(of scene: Scene) -> Coloring {
    scene.options.colorBy ?? (scene.kinds.count > 1 ? .kind : .community)
  }

  init(_ coloring: Coloring, of scene: Scene, in snapshot: Snapshot) throws {
    switch coloring {
    case .community:
      title = "Communities"
      sort(communitiesOf: scene)
    case .kind:
      title = "Kinds"
      sort(scene.nodes.map(\.character.kind.name), inOrder: scene.kinds.map(\.name))
    case .studio:
      title = "Studios"
      sort(byFrequency: try scene.nodes.map { try snapshot.studios.names(of: $0.key).first })
    case .field(let name):
      title = Wording.clipped(name, to: 40)
      let field = try snapshot.fields.field(named: name)
      let values = try scene.nodes.map {
        try Self.text(of: snapshot.fields.json(of: field, at: $0.key))
      }
      if !sort(intoRanges: values) { sort(byFrequency: values) }
    }
  }

  /// A community goes by the name of its leading member. Once the palette is used up, each takes
  /// the colour that it has the fewest edges to, as on a map.
  private mutating func sort(communitiesOf scene: Scene) {
    let members = Dictionary(grouping: scene.nodes, by: \.community)
    let order = members.keys.compactMap(\.self).sorted()
    var borders: [Int: [Int]] = [:]
    for edge in scene.edges {
      guard let first = scene.nodes[edge.source].community,
        let second = scene.nodes[edge.target].community
      else { continue }
      borders[max(first, second), default: []].append(min(first, second))
    }
    var colors: [Int: Int] = [:]
    var uses = Palette.groups.map { _ in 0 }
    groups = order.map { community in
      var contacts = uses.map { _ in 0 }
      for color in borders[community, default: []].compactMap({ colors[$0] }) {
        contacts[color] += 1
      }
      let color = uses.indices.min { (contacts[$0], uses[$0]) < (contacts[$1], uses[$1]) } ?? 0
      (colors[community], uses[color]) = (color, uses[color] + 1)
      let leader = members[community]?.max { $0.prominence < $1.prominence }
      return (leader?.character.displayName ?? "", Palette.groups[color])
    }
    assign(scene.nodes.map(\.community), inOrder: order, rest: "On their own")
  }

  private mutating func sort(byFrequency values: [String?]) {
    let counts = Dictionary(values.compactMap(\.self).map { ($0, 1) }, uniquingKeysWith: +)
    let order = counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    sort(values, inOrder: Array(order.prefix(Palette.groups.count)))
  }

  private mutating func sort(_ values: [String?], inOrder order: [String]) {
    groups = order.enumerated().map { ($1, Palette.groups[$0 % Palette.groups.count]) }
    let named = Set(order)
    let hasOthers = values.contains { $0.map { !named.contains($0) } ?? false }
    assign(
      values, inOrder: order,
      rest: !hasOthers ? "None" : values.contains(nil) ? "Other or none" : "Other")
  }

  /// Makes ranges of about equal numbers of nodes, if the values are too many to have a colour each
  /// and most are numbers. Returns whether it did.
  private mutating func sort(intoRanges values: [String?]) -> Bool {
    let numbers = values.map { $0.flatMap(JSONNumber.spelled)?.double }
    let sorted = zip(numbers, values).compactMap { number, text in
      number.map { (number: $0, text: text ?? "") }
    }
    .sorted { $0.number < $1.number }
    guard Set(sorted.map(\.number)).count > Palette.groups.count,
      2 * sorted.count > values.count(where: { $0 != nil })
    else { return false }
    let starts = Set(
      Palette.ramp.indices.map { sorted[$0 * sorted.count / Palette.ramp.count].number }
    ).sorted()
    func range(of number: Double) -> Int? { starts.lastIndex { $0 <= number } }
    groups = starts.indices.map { place in
      let texts = sorted.filter { range(of: $0.number) == place }.map(\.text)
      let (low, high) = (texts[0], texts[texts.count - 1])
      return (low == high ? low : "\(low) to \(high)", Palette.ramp[place])
    }
    assign(numbers.map { $0.flatMap(range) }, inOrder: Array(starts.indices), rest: "No number")
    return true
  }

  /// Whatever is not in `order` goes into one more group.
  private mutating func assign<Value: Hashable>(
    _ values: [Value?], inOrder order: [Value], rest: String
  ) {
    let places = Dictionary(zip(order, 0...)) { first, _ in first }
    membership = values.map { $0.flatMap { places[$0] } ?? order.count }
    if membership.contains(order.count) { groups.append((rest, Palette.rest)) }
  }

  private static func text(of json: String) throws -> String? {
    try StoredFields.read(text: json) { value in
      guard let item = value.isArray ? value.elements.first(where: { _ in true }) : value,
        !item.isNull
      else { return nil }
      return item.string == "" ? nil : item.string ?? item.minified
    }
  }
}
