#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The settings of a `StreamingJSONDecoder` at the moment when a call starts.
struct DecodingOptions: Sendable {
  var syntax = JSONSyntax.relaxed
  var keys = JSONDecoder.KeyDecodingStrategy.useDefaultKeys
  var dates = JSONDecoder.DateDecodingStrategy.deferredToDate
  var data = JSONDecoder.DataDecodingStrategy.base64
  var floats = JSONDecoder.NonConformingFloatDecodingStrategy.throw
  var userInfo: [CodingUserInfoKey: any Sendable] = [:]

  var convertsKeys: Bool {
    if case .useDefaultKeys = keys { false } else { true }
  }
}
