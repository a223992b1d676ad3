import CharacterGraphSupport
import StreamingJSON

/// The checks for two nodes that would get one id, and for one node that would get two.
enum IDSafeguards {
  private static let recordsSampled = 2000

  /// `season1` before 11 is the same id as `season11` before 1.
  static func checkPrefixes(_ draft: borrowing Draft) throws {
    let prefix = draft.options.prefix
    guard !prefix.isEmpty, draft.feed.exported.isEmpty else { return }
    for index in draft.nodes.indices
    where draft.nodes[index].space != 0 && draft.nodes[index].marks.contains(.named) {
      let other = draft.nodes.spaces[draft.nodes[index].space].prefixText
      guard !other.isEmpty, other != prefix else { continue }
      throw GraphError(
        .refused,
        "with this prefix the id \(Wording.clipped(draft.nodes.id(index).owned.description)) is "
          + "that of a character imported with the prefix \(Wording.quoted(other))",
        advice:
          "End the prefix with a separator, such as a colon. If they are one character, add \(.force)."
      )
    }
  }

  /// A record may have both an `id` and a `uuid`, while lists refer to it by the `uuid` alone.
  static func checkSecondIDs(_ draft: inout Draft) throws {
    func lacksRecord(_ node: Node) -> Bool {
      !node.textID.isEmpty && node.knownBy != .name && !node.state.contains(.hasRecord)
        && node.marks.intersection([.named, .absorbed]) == .named
    }
    guard draft.feed.exported.isEmpty,
      draft.nodes.indices.contains(where: { lacksRecord(draft.nodes[$0]) })
    else { return }
    var sampled = 0
    for index in draft.nodes.indices where draft.nodes[index].marks.contains(.recorded) {
      guard sampled < recordsSampled else { return }
      guard let attributes = try draft.nodes.attributes(.stated, of: index) else { continue }
      sampled += 1
      for (key, id) in otherIDs(in: attributes) {
        let twin = (draft.nodes.spaces.idPrefix(draft.nodes[index].space) + id.utf8).withBytes {
          draft.nodes.metNode(withID: .text($0))
        }
        guard let twin, lacksRecord(draft.nodes[twin]) else { continue }
        // A bare string that is also its name finds it in the end.
        if draft.nodes[twin].knownBy == .reference,
          id.folded == draft.nodes.name(index)?.string.folded
        {
          continue
        }
        throw GraphError(
          .unclearShape,
          "a list refers to \(Wording.quoted(id)), which is the \(Wording.clipped(key)) of the "
            + "record with the id \(Wording.clipped(draft.nodes.id(index).owned.description))",
          advice: "To make them one character, add \(.id, key). "
            + "To go by the records' own key all the same, name it with \(.id).")
      }
    }
  }

  /// Addresses are left out, since they are aliases.
  private static func otherIDs(in attributes: Bytes) -> [(key: String, id: String)] {
    let wanted = (RecordSigns.idKeys + ["url"]).map(\.loose)
    return AttributeLog.read(attributes) { object in
      object.members.compactMap { key, value in
        guard let key = key.string, wanted.contains(key.loose), let id = value.string?.trimmed,
          !id.isEmpty, id.withBytes({ Address($0) == nil })
        else { return nil }
        return (key, id)
      }
    } ?? []
  }
}
