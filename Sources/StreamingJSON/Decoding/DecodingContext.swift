/// What all the decoders and containers of one document share. It keeps their nodes valid.
///
/// Its caches are not locked: one thread uses it at a time.
package final class DecodingContext {
  package let document: JSONDocument
  let options: DecodingOptions
  let convertsKeys: Bool
  /// Keys that have been converted from snake case. Most documents repeat a few.
  var camelCaseKeys: [String: String] = [:]
  /// The last type that proved to be no dictionary. Asking the runtime is slow.
  var lastPlainType: ObjectIdentifier?
  private var positions: PositionFinder

  /// With the default options.
  package convenience init(_ document: JSONDocument) {
    self.init(document, options: DecodingOptions())
  }

  init(_ document: JSONDocument, options: DecodingOptions, landmarks: [Landmark] = []) {
    self.document = document
    self.options = options
    convertsKeys = options.convertsKeys
    positions = PositionFinder(origin: document.origin.position, landmarks: landmarks)
  }

  func position(of node: JSONNode) -> TextPosition {
    positions.position(at: node.offset, in: document.bytes)
  }
}
