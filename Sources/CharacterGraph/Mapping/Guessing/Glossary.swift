/// The words that keys are made of, by what they mean. `KeyWords` looks them up.
///
/// Each list is in lower case, with English first and then other languages.
enum Glossary {
  private static func set(_ text: String) -> Set<String> {
    Set(text.split(whereSeparator: \.isWhitespace).map { KeyWords.singular(String($0)) })
  }

  /// What says that two people are related, and not how.
  static let relations = set(
    """
    relation relationship rel predicate verb relacion relación relaciones relazione relazioni
    lien relação relacao relações relatie beziehung beziehungen parentesco 关系 関係 отношение связь
    """)
  static let vagueTies = relations.union(set("relative kin related connection contact tie"))
  /// What two people are to each other.
  static let mutualTies = set(
    """
    friend bestfriend ally enemy rival nemesis sibling twin cousin spouse partner consort lover
    married marriedto marriage colleague teammate neighbor neighbour companion associate acquaintance
    amigo amiga enemigo aliado hermano hermana cónyuge conyuge pareja inimigo irmão irmao cônjuge
    conjuge ennemi allié conjoint conjointe compagnon amico amici coniuge fratelli freund freunde
    feind feinde geschwister ehepartner vriend vrienden echtgenoot друзья супруг супруга 朋友 配偶 配偶者
    """)
  /// What one person is to another, and not the other to them.
  static let oneWayTies = set(
    """
    father mother dad mom ma pa pid fid mid parent child kid son daughter offspring brother sister
    wife husband uncle aunt nephew niece grandfather grandmother grandparent grandchild ancestor
    descendant heir successor predecessor boss manager supervisor superior subordinate reportsto
    mentor master apprentice teacher student pupil advisor guardian ward leader lord overlord liege
    founder servant follower following follow know sidekick killer victim killed killedby
    padre madre hijo hija esposo esposa jefe pai mãe mae filho filha marido père pere mère mere
    enfant époux epoux épouse epouse frère frere soeur sœur figlio figli genitori marito moglie
    vater mutter eltern kinder ehemann ehefrau vader moeder ouder kinderen ojciec matka otec ayah ibu
    отец мать родители дети муж жена 父 母 父亲 母亲 父親 母親 子女
    """)
  static let ties = vagueTies.union(mutualTies).union(oneWayTies)

  static let characters = set(
    """
    character char person user member actor cast figure individual hero heroine villain superhero
    node vertex personage speaker employee player personaje persona personagem personagens pessoa
    personnage personne personaggio personaggi figur figuren personen
    """)
  static let links = set("edge link arc tie relation relationship connection")
  static let types = set("type kind tipo typ тип 类型")
  static let ids = set("id idx uid guid uuid pk fk ref key slug no nr")
  static let names = set("name nombre nom nome naam navn namn имя 名前 姓名 名字 名称 이름")
  static let languages = set("en gb fr de es it pt nl ru ja jp zh cn ko kr")
  /// The keys of a first and a last name.
  static let nameParts = [
    ("firstName", "lastName"), ("firstName", "surname"), ("firstName", "familyName"),
    ("givenName", "familyName"), ("givenName", "surname"), ("given", "family"),
    ("given", "surname"), ("forename", "surname"), ("first", "last"), ("fname", "lname"),
    ("vorname", "nachname"), ("vorname", "familienname"), ("voornaam", "achternaam"),
    ("prénom", "nom"), ("prenom", "nom"), ("nombre", "apellido"), ("nombre", "apellidos"),
    ("nombres", "apellidos"), ("nome", "cognome"), ("nome", "sobrenome"), ("imię", "nazwisko"),
    ("förnamn", "efternamn"), ("имя", "фамилия"),
  ]

  /// What marks the end that a link starts at, as in `source_id`, and the other end.
  static let sources = set(
    "source src from origin sender ego subject head parent origen origem origine fuente quelle von")
  static let targets = set(
    """
    target tgt dst dest destination to receiver recipient alter object tail child destino cible ziel nach
    """)

  /// What says how something is written or wrapped, and not what it is.
  static let wrappers = set(
    """
    data datum item result record rec entry row list field attribute property value info detail all
    input output file page part export table sheet dump stdin the stream root doc object content
    """)
  /// What characters appear in, and may be named after.
  static let works = set(
    """
    book novel play film movie show series season episode scene chapter act story comic issue work
    title game topic thread event battle anime manga franchise universe
    """)
  static let counts = set("count num number total n nb amount age year date")
  static let totals: Set = [
    "total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal", "合计", "合計",
  ]
}
