# Spanish. Entries are lower case, without a final full stop; each also matches without its accents.
decimal_mark: ","
# How the language builds phrases: see Language in language.py.
traits: []

# Dates
short_month: [ago, set.]
weekday: [lunes, martes, miércoles, jueves, viernes, sábado, domingo, lun, mié, jue, vie, sáb, dom]
ordinal: [º, ª, .º, .ª, .°, er, .er, ro, ra, ero, era, do, da, to, ta, mo, ma, vo, va, no, na]
of: [de, del]                        # 3 *de* mayo
to: [a, al, hasta, y, o, u, y la, a la]  # 3 *al* 5 de mayo
range_start: [de, desde, entre, de las, de la]
until: [a, a las, a la, hasta, hasta las]
this_month: [de este mes, del mes, de cada mes, del próximo mes, del presente mes, del otro mes]
day_cue: [el, del, al, el día, del día, los días, el próximo, el pasado]  # *el* 15
ordinal_cue: []                      # a day cue only before an ordinal dot: *den* 3.
out_of: [de cada]                    # el 1 *de cada* 4
count_cue: []                        # a full stop after the next number ends the sentence: *noch* 3. Mai war gut
date_cue: [                          # *fecha* 3/4
  el, del, al, día, fecha, desde, hasta, vence, corte, hoy, mañana, ayer, vence en, es en, será en, cierra en]
within: [en, durante]                # *en* mayo 12 cancelaron: no day follows
month_word: [el mes, del mes]        # *el mes* 9
week: [semana, semanas, sem]
quarter: [trimestre, semestre, cuatrimestre, bimestre, trim, trimestres, semestres]
recurring: [esta, este, esa, ese, cada, por, una, un, última, último, primera, primer, misma, a la, al]
decade_cue: [los años, década de los, década del, década de]

# Times
meridiem: [am]
hour_word: [horas, m, en punto]
day_part: [de la mañana, de la tarde, de la noche, de la madrugada, del mediodía, del medio día]
schedule: [hoy, mañana, tarde, noche, sábados, domingos, festivos, horario, horario es, abrimos, abre, atendemos, atiende]
open: [horario, abierto]             # *horario* 8-17
clock_word: []                       # always followed by a time
clock_cue: [                         # followed by a time, unless something is counted
  a las, a la, desde las, hasta las, son las, eran las, es la, sobre las, hacia las, entre las, y las, para las,
  tipo, antes de las, después de las, partir de las, eso de las, alrededor de las, pasadas las]
clock_link: [y, con, menos]          # las 4 *y* 30
before_hour: [para las, para la]     # 10 *para las* 4
level: []                            # before a clock cue that gives a level instead

# Years
year_word: [
  año, años, ejercicio, vigencia, periodo, período, modelo, temporada, edición, cosecha, verano, invierno, primavera,
  otoño, navidad, finales de, principios de, mediados de, inicios de, comienzos de, cierre de, fundada, fundado]
year_cue: [en, desde, hasta, durante, el, del, antes de, después de]
year_link: [de, a, al, para, y, o, entre, que, vs, con, contra]
changed_to: [frente a, contra]       # 2030 *frente a* 1985 unidades
quantity_cue: [
  unos, unas, los, las, hay, había, hubo, quedan, faltan, tienes, tenemos, cuesta, cuestan, costaba, costó, vale, valen,
  suma, suman, sumó, sumaron, casi, apenas, aproximadamente, aprox, un total de, más de, menos de, cerca de,
  alrededor de, máximo, mínimo, quedó en, queda en, sale en, asciende a, vendimos, vendiste, vendieron, pagó, debe, son,
  eran, fueron, por, vamos en, llevamos, llevas, registraron, registramos, recibimos, llegaron, entraron, despachamos,
  entregamos, atendimos, tiene, tienen, incluye, trae, van, pagas, solo, exactamente]
quantity: [total, saldo, precio, valor, cantidad, stock, inventario, costo, monto, promedio, tarifa, existencias, meta]
copula: [es, es de, fue, fue de, era, era de, son, fueron, será de, sería, está en, llegó a, subió a, bajó a]

# Labels
id_label: ["no.", nro, núm, número, código, cód, referencia, radicado, ley, decreto, resolución, art]
place: [apto, apartamento, oficina, local, consultorio, sala, salón, habitación, silla, asiento, puerta, torre, grado]
step: [paso, opción, fase, etapa, punto, nivel, tabla, figura, sección, capítulo, anexo, escenario, alternativa]
id_column: [
  año, semana, sem, trimestre, mes, día, fecha, hora, periodo, código, referencia, número, núm, nro, puesto, posición,
  paso, opción, ítem, factura, pedido, orden, caso]
year_column: [año, desde, fundación, modelo, vence, vencimiento, vigencia, inicio, fin, ingreso, fecha, periodo]

# What follows a figure
in_millions: [usuarios, clientes, personas, visitas, unidades]  # 2m *usuarios* is no length
spec_unit: []                        # ends the name of a product: iPhone 15 128 *GB*
number_prefix: [aprox]
currency: [pesos, peso, dólares, dólar, euros, euro, centavos, coronas, libras]
percent: [por ciento, porciento, por cien]
unit: [
  unidades, unidad, uds, und, unds, kilos, kilogramos, gramos, toneladas, litros, galones, metros, kilómetros,
  centímetros, pulgadas, hectáreas, grados, segundos, seg, minutos, horas, días, semanas, meses, años, puntos, veces,
  msnm, mts, lts, millas, arrobas, calorías, vatios, voltios]
counted: [
  pedidos, clientes, usuarios, facturas, ventas, productos, artículos, referencias, filas, registros, personas,
  empleados, visitas, cajas, piezas, pares, órdenes, tickets, casos, mensajes, llamadas, cuotas, envíos, tiendas,
  transacciones, contactos, reclamos, préstamos, insumos, consumos, en total, en stock, en inventario, en bodega,
  c/u, cada uno, cada una, de ellos, de ellas, de los, de las, al mes, al día, por unidad, por mes]
plural_ending: [s]
not_plural_ending: [amos, emos, imos, abas]
not_plural: [
  los, las, les, nos, sus, tus, mis, es, más, menos, tras, mientras, apenas, antes, después, además, entonces, pues, vs,
  versus, tienes, llevas, puedes, debes, quieres, vas, has, estás, eras, somos, recibes, recibirás, tendrás, podrás,
  pagas, pagarás, verás, gracias, disculpas, lunes, martes, miércoles, jueves, viernes, todos, todas, ambos, ambas,
  tenías, habías, querías, debías, podías, podrías, tendrías, deberías, pagarías, recibirías, ahorrarías]

# Amounts in words
scale: {mil: 3, millón: 6, millones: 6, millardo: 9, millardos: 9, billón: 12, billones: 12}
short_scale: {mill: 6, mills: 6, mll: 6, mlls: 6, lucas: 3, palo: 6, palos: 6}  # only after digits
number_link: [y]
point: [coma, punto]
idiom: [gracias, de gracias, disculpas, perdones]
number: {
  cero: 0, un: 1, uno: 1, una: 1, dos: 2, tres: 3, cuatro: 4, cinco: 5, seis: 6, siete: 7, ocho: 8, nueve: 9, diez: 10,
  once: 11, doce: 12, trece: 13, catorce: 14, quince: 15, dieciséis: 16, diecisiete: 17, dieciocho: 18, diecinueve: 19,
  veinte: 20, veintiún: 21, veintiuno: 21, veintiuna: 21, veintidós: 22, veintitrés: 23, veinticuatro: 24,
  veinticinco: 25, veintiséis: 26, veintisiete: 27, veintiocho: 28, veintinueve: 29, treinta: 30, cuarenta: 40,
  cincuenta: 50, sesenta: 60, setenta: 70, ochenta: 80, noventa: 90, cien: 100, ciento: 100, doscientos: 200,
  doscientas: 200, trescientos: 300, trescientas: 300, cuatrocientos: 400, cuatrocientas: 400, quinientos: 500,
  quinientas: 500, seiscientos: 600, seiscientas: 600, setecientos: 700, setecientas: 700, ochocientos: 800,
  ochocientas: 800, novecientos: 900, novecientas: 900, medio: 0.5, un cuarto de: 0.25}
