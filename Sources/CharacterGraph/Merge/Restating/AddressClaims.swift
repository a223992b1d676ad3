import CharacterGraphSupport

/// The addresses that an import gives its nodes.
///
/// A record's address takes the place of the one that it had. A mention's only fills a gap, and
/// those that a node was fetched from add up.
struct AddressClaims {
  private var claims: [NodeIndex: [AddressTable.Claim]] = [:]

  init(_ draft: borrowing Draft) {
    for claim in draft.addresses.claims.elements where claim.role != .id {
      claims[draft.survivors[claim.node], default: []].append(claim)
    }
  }

  func apply(to dossier: inout Dossier, of index: NodeIndex, _ draft: borrowing Draft) {
    guard !claims.isEmpty, let claims = claims[index] else { return }
    let isOpen = dossier.addresses.allSatisfy { $0.form.contains(.fetched) }
    let own =
      claims.last { $0.role == .record && !$0.form.contains(.fetched) }
      ?? claims.first { $0.role == .mention && isOpen }
    var addresses = dossier.addresses
    if own != nil { addresses.removeAll { !$0.form.contains(.fetched) } }
    for (place, claim) in ((own.map { [$0] } ?? []) + claims.filter { $0.form.contains(.fetched) })
      .enumerated()
    {
      let core = draft.addresses.core(claim.address)
      let text = "https://" + core.string
      if own != nil, place == 0 { addresses.removeAll { $0.text == text } }
      if case .text(let id) = draft.nodes.bareID(index), Address(id)?.core == core { continue }
      if !addresses.contains(where: { $0.text == text }) {
        addresses.append(StoredAddress(text: text, form: claim.form))
      }
    }
    dossier.addresses = addresses.inStoredOrder
  }
}
