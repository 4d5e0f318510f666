"""A shoe shop's assistant, for any URL that speaks OpenAI's Chat Completions. It knows nothing of presidio-co.

presidio-co serve --policies examples/tenants
python examples/shop_assistant.py http://localhost:3000/tenants/tienda/v1 gpt-4.1-mini

It reads the customer's lines from standard input, and the URL's key from ASSISTANT_API_KEY.
"""

import json
import os
import sys

from openai import APIError, OpenAI

PROMPT = "Atiendes la tienda de calzado Paso Firme. Sé breve. Consulta precios y pedidos con las herramientas."
CATALOGUE = [
    {"producto": "Tenis Andino", "precio": 189900, "tallas": [38, 39, 40, 41]},
    {"producto": "Botas Páramo", "precio": 259900, "tallas": [37, 38, 42]},
]
ORDERS = {"3105550142": {"cliente": "Luz Ospina", "producto": "Tenis Andino", "saldo": 89900, "estado": "en camino"}}


def catalogo():
    """Los productos, con sus precios y tallas."""
    return CATALOGUE


def saldo(celular):
    """El pedido y el saldo de un cliente, por su celular."""
    return ORDERS.get("".join(filter(str.isdigit, str(celular)))[-10:], "no hay pedidos con ese celular")


def described(tool, *parameters):
    schema = {"type": "object", "properties": {name: {"type": "string"} for name in parameters}, "required": parameters}
    return {"type": "function", "function": {"name": tool.__name__, "description": tool.__doc__, "parameters": schema}}


def result_of(call):
    try:
        return {"catalogo": catalogo, "saldo": saldo}[call.name](**json.loads(call.arguments or "{}"))
    except (KeyError, TypeError, ValueError):
        return "herramienta o argumentos no válidos"


def answered(client, model, history):
    """Prints the reply as it comes, and returns the history with it."""
    tools, history = [described(catalogo), described(saldo, "celular")], list(history)
    for _ in range(5):
        with client.chat.completions.stream(model=model, messages=history, tools=tools) as stream:
            for event in stream:
                if event.type == "content.delta":
                    print(event.delta, end="", flush=True)
            message = stream.current_completion_snapshot.choices[0].message
        history.append(message.model_dump(include={"role", "content", "tool_calls"}, exclude_none=True))
        if not message.tool_calls:
            break
        for call in message.tool_calls:
            result = json.dumps(result_of(call.function), ensure_ascii=False)
            history.append({"role": "tool", "tool_call_id": call.id, "content": result})
    print()
    return history


def main(url, model):
    client = OpenAI(base_url=url, api_key=os.environ.get("ASSISTANT_API_KEY", "none"))
    history = [{"role": "system", "content": PROMPT}]
    for line in filter(str.strip, sys.stdin):
        try:
            history = answered(client, model, [*history, {"role": "user", "content": line.strip()}])
        except APIError as error:  # A refused message stays out of the history, or it would block every later one.
            print(f"No se envió: {error.message}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
