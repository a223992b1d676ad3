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
  private var mark: (offset: Int, position: TextPosition)

  package convenience init(_ document: JSONDocument) {
    self.init(document, options: DecodingOptions())
  }

  init(_ document: JSONDocument, options: DecodingOptions) {
    self.document = document
    self.options = options
    convertsKeys = options.convertsKeys
    mark = (0, document.origin.position)
  }

  /// Counts from the last place that was asked for, so that a lossy array or a run of `try?` does
  /// not pay for the whole document with each error.
  func position(of node: JSONNode) -> TextPosition {
    let text = document.bytes
    if node.offset < mark.offset {
      var span = TextPosition()
      span.advance(over: text.part(node.offset..<mark.offset))
      if span.line == 1 {
        mark.position.column -= span.column - 1
        mark.offset = node.offset
      } else if let lineBreak = text.part(0..<node.offset).lastIndex(of: UInt8(ascii: "\n")) {
        mark.position.line -= span.line - 1
        mark.position.column = 1
        mark.offset = lineBreak + 1
      } else {
        mark = (0, document.origin.position)
      }
    }
    mark.position.advance(over: text.part(mark.offset..<node.offset))
    mark.offset = node.offset
    return mark.position
  }
}
