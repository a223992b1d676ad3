/// What a picture or an explorer page shows, and what its colours, sizes and widths stand for.
public struct DrawingOptions: Sendable, Hashable {
  /// Draws only this node and those within `depth` steps of it, whichever way the edges point.
  public var center: CharacterID?
  /// How many steps from the centre are drawn.
  public var depth: Int
  /// The links to draw. Their weights give the widths of lines, and ranks and communities weigh by
  /// them too.
  public var edges: EdgeSelection
  /// Draws only the nodes that pass these, and the centre.
  public var filters: [FieldFilter]
  /// Past this many nodes the best-ranked are drawn. Nil is the picture's or the page's default.
  public var limit: Int?
  /// Nil is by kind if there are several, and otherwise by community.
  public var colorBy: Coloring?
  /// It takes edges both ways, unless it is `incoming` or `outgoing`.
  public var sizeBy: Ranking
  /// Estimates betweenness or closeness from so many nodes.
  public var sample: Int?
  /// A heading.
  public var title: String?
  /// The attribute of links that a page's slider runs over, such as a book or a year.
  public var time: String?
  /// The only fields that a page holds, those of links as `edge.KEY`. Nil is all the attributes.
  public var columns: [String]?

  /// Each argument sets the property of its name.
  public init(
    center: CharacterID? = nil, depth: Int = 1, edges: EdgeSelection = .all,
    filters: [FieldFilter] = [], limit: Int? = nil, colorBy: Coloring? = nil,
    sizeBy: Ranking = .pageRank, sample: Int? = nil, title: String? = nil, time: String? = nil,
    columns: [String]? = nil
  ) {
    self.center = center
    self.depth = depth
    self.edges = edges
    self.filters = filters
    self.limit = limit
    self.colorBy = colorBy
    self.sizeBy = sizeBy
    self.sample = sample
    self.title = title
    self.time = time
    self.columns = columns
  }
}

/// What the colour of a node stands for.
public enum Coloring: Sendable, Hashable {
  /// The group that it keeps with.
  case community
  /// What sort of thing it is.
  case kind
  /// The first of a character's studios.
  case studio
  /// A field, named as a `FieldFilter` names it. A list counts as its first item.
  case field(String)
}
