import CharacterGraphSupport

/// A scene in the DOT language: names in boxes, sized by rank and coloured by group.
struct Picture {
  let scene: Scene
  let key: ColorKey

  private var generations: Generations? { Generations(of: scene) }
  private var isSmall: Bool { scene.nodes.count <= 30 }

  var dot: String {
    let count = scene.nodes.count
    // Stress majorization is the clearest but is cubic; the multilevel engine scales.
    let layout = count <= 400 ? "neato" : "sfdp"
    let splines = count <= 400 && scene.edges.count <= 150 ? "true" : "line"
    let placing =
      generations != nil
      ? "layout=dot, ranksep=0.7, nodesep=0.2, pack=24, splines=\(splines)"
      : "layout=\(layout), overlap=prism, overlap_scaling=\(isSmall ? 1 : -4), sep=\"+\(isSmall ? 14 : 7)\", splines=\(splines), pack=\(isSmall ? 18 : 10)"
    let legend = PictureLegend(
      scene: scene, key: key, fontSize: isSmall ? 12 : count <= 100 ? 16 : 20)
    let header = [
      "digraph characters {",
      "  graph [\(placing), outputorder=edgesfirst, pad=0.3, bgcolor=white, fontname=Helvetica, "
        + "fontcolor=\"#3B4452\", label=<\(legend.table)>];",
      "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontcolor=\"#1B2430\", "
        + "margin=\"0.11,0.05\", width=0, height=0];",
      "  edge [arrowsize=\(isSmall ? 0.7 : 0.55), penwidth=\(isSmall ? 1.4 : scene.relations.count > 1 ? 2 : 1.1)];",
    ]
    return (header + nodeLines + edgeLines + ["}", ""]).joined(separator: "\n")
  }

  private var nodeLines: [String] {
    scene.nodes.enumerated().map { index, node in
      let color = key.groups[key.membership[index]].color
      let name = DOTExport.label(Self.wrapped(Wording.clipped(node.character.displayName, to: 60)))
      let border =
        node.character.id == scene.options.center
        ? "color=\"#1B2430\", penwidth=3" : "color=\"\(color)\""
      let corners = node.character.kind == .character ? "" : ", style=filled"
      return "  \(DOTExport.node(node.key)) [label=\(name), tooltip=\(name), "
        + "fontsize=\(12 + Int(node.prominence * (isSmall ? 12 : 20))), fillcolor=\"\(Palette.tint(color))\", \(border)\(corners)];"
    }
  }

  /// A mutual pair is one line, as wide as its heavier edge.
  private var edgeLines: [String] {
    let weights = Dictionary(
      scene.edges.map { ([$0.source, $0.target, $0.relation], $0.weight ?? 0) }
    ) { first, _ in first }
    let heaviest = weights.values.max() ?? 0
    let generations = generations
    return scene.edges.compactMap { edge in
      let weightBack =
        edge.source == edge.target ? nil : weights[[edge.target, edge.source, edge.relation]]
      if weightBack != nil, edge.source > edge.target { return nil }
      let ends = generations?.ends(of: edge)
      let (source, target) = (
        scene.nodes[ends?.tail ?? edge.source], scene.nodes[ends?.head ?? edge.target]
      )
      let stroke = scene.relations[edge.relation].stroke
      // Longer lines between communities let each gather.
      let length = isSmall ? 1.9 : source.community == target.community ? 1.3 : 2.6
      var attributes = [
        "color=\"\(stroke.color)\(isSmall ? "" : "A0")\"",
        ends.map { "minlen=\($0.rows)" } ?? "len=\(length)",
      ]
      if weightBack != nil {
        attributes.append("dir=none")
      } else if ends?.tail ?? edge.source != edge.source {
        attributes.append("dir=back")
      }
      if stroke.isDashed { attributes.append("style=dashed") }
      if let weight = edge.weight {
        let share = max(weight, weightBack ?? 0) / heaviest
        attributes.append("penwidth=\((7 + 83 * share).rounded() / 10)")
      }
      return
        "  \(DOTExport.node(source.key)) -> \(DOTExport.node(target.key)) [\(attributes.joined(separator: ", "))];"
    }
  }

  /// Breaks a long name at the space nearest its middle, since squat boxes pack better.
  private static func wrapped(_ name: String) -> String {
    var characters = Array(name)
    let middle = characters.count / 2
    let spaces = characters.indices.filter { characters[$0] == " " }
    guard characters.count > 14, let space = spaces.min(by: { abs($0 - middle) < abs($1 - middle) })
    else { return name }
    characters[space] = "\n"
    return String(characters)
  }
}
