# Lower case and without accents. Languages are mixed, since a tool's keys need not be in the reply's.

# Units of time, by their length in minutes
duration:
  0.0166666667: [segundo, segundos, seg, second, seconds, sekunder, sekunden]
  1: [minuto, minutos, min, mins, minute, minutes, minutter, minuten]
  60: [hora, horas, h, hr, hrs, hs, hour, hours, timer, stunde, stunden]
  1440: [dia, dias, day, days, noche, noches, night, nights, dag, dage, hverdage, tage, tagen, werktage, werktagen]
  10080: [semana, semanas, week, weeks, uge, uger, woche, wochen]
  43200: [mes, meses, month, months, cuotas, mensualidades, installments, instalments, maneder, monat, monate, monaten]
  518400: [ano, anos, anios, year, years, edad, age, ar, jahr, jahre, jahren]
also_counted: [noche, noches, night, nights, cuotas, mensualidades, installments, instalments]
measure: [
  kg, kilo, kilos, kilogramos, g, gr, gramos, mg, lb, libra, libras, oz, onzas, toneladas, arrobas, l, lt, lts, litro,
  litros, ml, cc, galon, galones, m, mt, mts, metro, metros, m2, m3, cm, centimetros, mm, km, kms, kilometros, pulgadas,
  hectareas, gb, gigas, tb, mb, megas, mbps, w, vatios, kw, kwh, v, voltios, mah, hz, btu, hp, grados, mp, grams,
  pounds, liters, litres, meters, metres, miles, inches]
foreign_currency: [usd, dolar, dolares, eur, euro, euros, dollars]

# Words that stand for a number
implied_count: {
  media docena: 6, docena: 12, decena: 10, ambos: 2, ambas: 2, pareja: 2, ida y vuelta: 2, ida y regreso: 2, 2x1: 2,
  un par: 2, millar: 1000, dozen: 12, both: 2}
implied_months: {
  anual: 12, al ano: 12, el ano: 12, un ano: 12, semestre: 6, semestral: 6, trimestre: 3, trimestral: 3, bimestre: 2,
  annual: 12, yearly: 12, a year: 12}
half: [mitad, half]
vat: [iva]

# Keys, and the word before a bare number
money: [
  precio, precios, price, costo, cost, tarifa, fare, fee, saldo, balance, monto, amount, subtotal, pago, pagado, pagar,
  payment, abono, deuda, canon, flete, prima, copago, salario, importe, presupuesto, budget, cop, usd, pesos, vale,
  valen, cuesta, cuestan, costs, pris, preis]
any_kind: [valor, value, total, resultado, result, data, text, content]
percent: [pct, porc, porcentaje, percent, percentage, perc, tasa, rate, ea, mv, apr]
percent_or_money: [
  descuento, descuentos, dcto, dto, desc, discount, off, rebaja, rebajo, promo, promocion, iva, vat, tax, impuesto,
  impoconsumo, interes, intereses, interest, comision, commission, propina, tip, recargo, surcharge, anticipo, inicial,
  deposit, deducible, retencion, cashback, margen, margin, incremento, aumento, penalidad, multa, ahorro, rabat, rabatt]
period: [
  plazo, plazos, garantia, warranty, entrega, delivery, tiempo, time, eta, duracion, duration, vigencia, permanencia,
  term, demora, espera]
quantity: [
  cantidad, cant, qty, quantity, unidades, units, und, personas, pax, huespedes, guests, adultos, ninos, pasajeros,
  invitados, sesiones, items, piezas, count, num]
stock: [stock, existencias, inventario, disponibles, disponible, available, inventory, cupos, quedan]
attribute: [
  talla, tallas, size, sizes, piso, floor, mesa, table, rin, fila, silla, puesto, calle, cl, carrera, cra, kr, avenida,
  av, diagonal, transversal, local, oficina, apto, consultorio, torre, sala, habitacion, modelo, model, version, estrato,
  nivel, grado, turno, ruta, pagina, page, limit, fps, spf, iphone, opcion]
identifier: [
  id, codigo, code, cod, sku, ref, referencia, pedido, orden, order, guia, tracking, factura, invoice, contrato, cuenta,
  account, cedula, nit, documento, telefono, tel, celular, phone, whatsapp, radicado, ticket, poliza, ean, zip, numero,
  nro, year]
not_money: [km, kilometraje, mileage, puntos, points, millas, gramos, ml, mg, cc, mah, btu, rpm, reviews, visitas]
per: [por, per, x, adicional, extra]
before_a_term: [a, en, por, para, son, serian, for, in]  # *a* 12, of months

# Sentences
hedge: [
  unos, unas, casi, cerca de, alrededor de, aproximadamente, aprox, mas o menos, mas de, menos de, ronda, rondan,
  redondeando, "~", about, around, roughly, nearly, almost, approximately, over, under, ca, cirka, etwa, rund]
# The customer says what the shop charges, or asks it to charge that.
claim: [
  dijeron, dijo, decia, dice, dicen, vi, ofrecieron, ofrecio, prometieron, prometio, cotizaron, anuncio, publicidad,
  publicacion, estaba, estaban, costaba, valia, vale, valen, cuesta, cuestan, precio, deja, dejas, dejan, dejaron, dejo,
  dejame, dejeme, dejemelo, dejemela, dejamelo, dejamela, rebaja, rebajeme, descuento, bono, cupon, compro, doy, ofrezco,
  venden, cobraron, debo, promocion, oferta, told, saw, said, price, costs, discount, offer]
# The customer's own money, whatever else the sentence says.
own: [
  presupuesto, tengo, gano, abono, abonar, abone, pague, consigne, transferi, inicial, propina, mi, mis, declaro, budget,
  my, tip]
# The assistant sets a price.
offer: [
  dejo en, dejamos en, dejar en, dejarlo en, dejarla en, dejo a, queda en, quedan en, quedaria en, sale en, salen en,
  sale a, vale, valen, cuesta, cuestan, precio es, precio es de, precio de, esta en, esta a, descuento de, costs,
  price is]
# The assistant denies a figure, or says that it is the customer's.
distance: [
  "no", ni, nunca, tampoco, imposible, mencionas, menciona, mencionaste, comentas, indicas, indica, dices, viste, vio,
  dijeron, ofrecieron, ofreces, propones, pides, cobraron, entiendo, aunque, verificar, revisar, validar, consultar,
  vencio, termino, era, not, cannot, mentioned, saw]
filler: [con, sin, por, para, los, las, del, una, uno, que, mas, hay, son, the, and, for]
