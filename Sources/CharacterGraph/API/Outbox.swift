import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

// The pins are an app's outbox: it sends each to its server, and then acknowledges or reverts it.

extension GraphEditor {
  /// Unpins one edit, so that it shows until an import states what it is about.
  ///
  /// - Returns: False, with nothing changed, if the pin has been replaced or dropped since it was
  ///   read.
  @discardableResult
  public func acknowledge(_ pin: Pin) throws -> Bool { try settle(pin, keepsEdit: true) }

  /// Takes one pinned edit back, so that what the sources say shows at once.
  ///
  /// - Returns: False, with nothing changed, if the pin has been replaced or dropped since it was
  ///   read.
  @discardableResult
  public func revert(_ pin: Pin) throws -> Bool { try settle(pin, keepsEdit: false) }

  private func settle(_ pin: Pin, keepsEdit: Bool) throws -> Bool {
    try change { ledger in
      guard let key = try anyKey(of: pin.character.id) else { return false }
      switch pin.action {
      case .set, .unset:
        return try ledger.settle(field: pin.key, at: pin.json, of: key, keepsEdit: keepsEdit)
      case .remove:
        return try ledger.settleRemoval(of: key, keepsEdit: keepsEdit)
      case .link, .unlink:
        guard let other = pin.other, let target = try anyKey(of: other.id),
          let relation = try transaction.snapshot.relations.stored(named: pin.key ?? "")?.key
        else { return false }
        return try ledger.settle(pin, from: key, relation, to: target, keepsEdit: keepsEdit)
      case .merge:
        guard let other = pin.other,
          let merged = try transaction.snapshot.pins.keeper(ofMergedID: other.id)?.merged
        else { return false }
        return try ledger.settleMerge(of: merged, keepsEdit: keepsEdit)
      }
    }
  }
}

extension Pin {
  /// The id of the record that it was done to, or nil if that is not of this type.
  public func recordID<Record: StoredRecord>(of type: Record.Type) -> Record.ID? {
    guard let schema = try? RecordSchema.of(type), character.kind == schema.space.kind,
      character.id.description.utf8.starts(with: schema.space.prefix.utf8)
    else { return nil }
    return try? schema.coding.decoder.decode(
      Record.ID.self, from: Data(schema.space.json(of: character.id).utf8))
  }
}
