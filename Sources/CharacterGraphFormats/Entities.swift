/// The references by which GML and Pajek write characters beyond ASCII: `&euml;` and `&#235;`.
enum Entities {
  /// HTML's names for U+00A0 to U+00FF.
  private static let latin1 = """
    nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn \
    sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave \
    Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml \
    ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN \
    szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute \
    icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml \
    yacute thorn yuml
    """
  private static let named: [Substring: UInt32] = Dictionary(
    uniqueKeysWithValues: zip(latin1.split(separator: " "), 0xA0...)
  ).merging(["quot": 0x22, "amp": 0x26, "apos": 0x27, "lt": 0x3C, "gt": 0x3E]) { $1 }

  /// What is no reference stays as it is.
  static func decoded(_ text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "&")) else { return text }
    let parts = text.unicodeScalars.split(separator: "&", omittingEmptySubsequences: false)
    return parts.dropFirst().reduce(into: String(parts[0])) { result, part in
      if let end = part.prefix(10).firstIndex(of: ";"), let scalar = scalar(Substring(part[..<end]))
      {
        result += String(scalar) + String(part[end...].dropFirst())
      } else {
        result += "&" + String(part)
      }
    }
  }

  private static func scalar(_ name: Substring) -> Unicode.Scalar? {
    let value =
      name.hasPrefix("#x")
      ? UInt32(name.dropFirst(2), radix: 16)
      : name.hasPrefix("#") ? UInt32(name.dropFirst()) : named[name]
    return value.flatMap(Unicode.Scalar.init)
  }
}
