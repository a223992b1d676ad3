import CharacterGraphQuery
import Testing

@Suite struct ExpressionTests {
  private func check(_ expressions: String, gives expected: String) throws {
    #expect(try MemoryGraph().rows("RETURN " + expressions) == [expected])
  }

  @Test(arguments: [
    (
      "0x1F, 0o17, -9223372036854775808, .5, 1e3, 25E-1",
      "31 15 -9223372036854775808 0.5 1000.0 2.5"
    ),
    (#"'it\'s', "\u00e9\ud83d\ude00", size('\t\\')"#, "it's é😀 2"),
    ("{a: 1, `b c`: [TRUE, null], a: 2} /* twice */ // the last counts", "{a:2,b c:[true,null]}"),
    ("2 + 3 * 4 ^ 2, -2 ^ 2, 7 / 2, 7 / 2.0, -7 % 3, 1 / 0.0", "50.0 4.0 3 3.5 -1 Infinity"),
    ("'a' + 1, [1] + [2], 0 + [1], 1 + null, (1)--(2)", "a1 [1,2] [0,1] null 3"),
    ("NOT 1 = 2 AND true, true OR false XOR true, 1 < 2 < 2", "true true false"),
  ])
  func literalsAndOperators(expressions: String, expected: String) throws {
    try check(expressions, gives: expected)
  }

  @Test(arguments: [
    (
      "null AND false, null AND true, null OR true, null XOR true, NOT null",
      "false null true null null"
    ),
    (
      "null = null, 1 = 1.0, '1' = 1, '1' < 2, [1, null] = [2, 3], [null] = [1]",
      "null true false null false null"
    ),
    ("2 IN [1, null], 1 IN [1, null], null IN [], 1 CONTAINS '1'", "null true false null"),
    ("9007199254740993 > 9007199254740992.0, 0.0 / 0 = 0.0 / 0, 0.0 / 0 >= 1", "true false false"),
    ("all(x IN [1, null] WHERE x > 0), any(x IN [1, null] WHERE x > 0)", "null true"),
    ("single(x IN [1, 1, null] WHERE x = 1), none(x IN [] WHERE true)", "false true"),
    (
      "CASE null WHEN null THEN 1 ELSE 2 END, CASE WHEN null THEN 1 END, coalesce(null, 3)",
      "2 null 3"
    ),
  ])
  func nullMeansUnknown(expressions: String, expected: String) throws {
    try check(expressions, gives: expected)
  }

  @Test(arguments: [
    ("[1, 2, 3][-1], [1][5], [1, 2, 3][1..], [1, 2, 3][..-1], [1][3..1]", "3 null [2,3] [1,2] []"),
    ("[x IN range(9, 1, -2) WHERE x > 3 | x * x], range(1, 0), tail([])", "[81,49,25] [] []"),
    ("range(9223372036854775806, 9223372036854775807, 5)", "[9223372036854775806]"),
    ("keys({b: 1, a: 2}), {a: {b: 4}}.a['b'], isEmpty({}), reverse([1, 2])", "[b,a] 4 true [2,1]"),
    (
      "substring('Zoë Ray', 2, 3), left('ab', 9), right('ab', 1), toUpper(trim(' é '))",
      "ë R ab b É"
    ),
    ("split('a,,b', ','), replace('banana', 'an', '-'), 'ab' ENDS WITH 'b'", "[a,,b] b--a true"),
    ("toInteger('2.9'), toInteger('Nan'), toFloat('inf'), toBoolean('TRUE')", "2 null null true"),
    ("toInteger(1e30), toStringList([1, [], 2.5]), toFloatOrNull(true)", "null [1,null,2.5] null"),
    (
      "round(2.5), round(-2.5), round(1.005, 2), round(1250, -2), abs(-3)", "3.0 -2.0 1.01 1300.0 3"
    ),
    ("sign(-0.1), ceil(1.2), sqrt(16), log(e()), degrees(pi())", "-1 2.0 4.0 1.0 180.0"),
  ])
  func functions(expressions: String, expected: String) throws {
    try check(expressions, gives: expected)
  }

  @Test func aParameterIsAValueAndNeverText() throws {
    let text = "' OR true //"
    #expect(
      try MemoryGraph.sample.rows("MATCH (a {name: $t}) RETURN a", ["t": .string(text)]) == [])
    #expect(try MemoryGraph().rows("RETURN $t", ["t": .string(text)]) == [text])
  }
}
