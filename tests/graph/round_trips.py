"""Writes graphs with each writer of networkx and pandas, and reads them back.

No file may give another graph, and neither may the advice of a refusal, unless it warns. Each
writer also lists the labels with which its file has to be read. An argument sets how many times
to try each writer with each kind of label.
"""
import json
import random
import re
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import scipy.io

LABELS = {
    "numbers": lambda v: v,
    "gaps": lambda v: 3 * v + 1,
    "words": lambda v: "town" + "abcdefghijklmnop"[v] * 2,
    "tuples": lambda v: (v // 3, v % 3),
    "blanks": lambda v: ["New York", "Reno"][v] if v < 2 else [f"Gate {v}", f"San {v} Sur"][v % 2],
    "quotes": lambda v: [f"O'Neil{v}", f'say"{v}"', f"{v}'"][v % 3],
    "marks": lambda v: [f"Boston, {v}", f"a;{v}", f'the "{v}" bar', f"Troms\u00f8 {v}"][v % 4],
}
ALL = set(LABELS)
SOLID = ALL - {"blanks", "marks"}
NONE = set()


def text(make):
    def write(graph, path):
        with open(path, "w", encoding="utf-8") as file:
            print(make(graph), file=file)
    return write


def edges(graph):
    return nx.to_pandas_edgelist(graph)


def pairs(graph):
    return pd.DataFrame(list(graph.edges))


def matrix(graph):
    return nx.to_pandas_adjacency(nx.relabel_nodes(graph, str))


def gephi(graph):
    return edges(graph).assign(Type="Directed" if graph.is_directed() else "Undirected")


def as_strings(write):
    return lambda graph, path: write(nx.relabel_nodes(graph, str), path)


def write_dot(graph, path):
    escaped = nx.relabel_nodes(graph, lambda v: json.dumps(str(v), ensure_ascii=False))
    nx.nx_pydot.write_dot(escaped, path)


def write_market(graph, path):
    with open(path, "wb") as file:
        scipy.io.mmwrite(file, nx.to_scipy_sparse_array(graph))


def write_dense_market(graph, path):
    with open(path, "wb") as file:
        scipy.io.mmwrite(file, nx.to_numpy_array(graph))


# These keep the graph's direction.
BELIEVED = {
    "graphml": (nx.write_graphml_xml, ALL),
    "graphml lxml": (nx.write_graphml_lxml, ALL),
    "graphml utf8": (lambda g, p: nx.write_graphml_xml(g, p, encoding="utf8"), ALL),
    "graphml cp1252": (lambda g, p: nx.write_graphml_xml(g, p, encoding="cp1252"), ALL),
    "graphml utf-16": (lambda g, p: nx.write_graphml_xml(g, p, encoding="utf-16"), ALL),
    "gexf": (nx.write_gexf, ALL),
    "gml": (lambda g, p: nx.write_gml(g, p, stringizer=str), ALL),
    "pajek": (as_strings(nx.write_pajek), ALL),
    "dot": (write_dot, ALL),
    "gephi": (lambda g, p: gephi(g).to_csv(p, index=False), ALL),
    "edge view": (text(lambda g: repr(g.edges)), ALL),
}

# These need --directed for arcs.
TOLD = {
    "adjlist": (nx.write_adjlist, SOLID),
    "adjlist commas": (lambda g, p: nx.write_adjlist(g, p, delimiter=","), ALL - {"marks"}),
    "adjlist tabs": (lambda g, p: nx.write_adjlist(g, p, delimiter="\t"), SOLID),
    "adjlist lines": (text(lambda g: "\n".join(nx.generate_adjlist(g))), NONE),
    "multiline": (nx.write_multiline_adjlist, ALL),
    "edgelist": (nx.write_edgelist, SOLID),
    "edgelist bare": (lambda g, p: nx.write_edgelist(g, p, data=False), SOLID),
    "edgelist commas": (lambda g, p: nx.write_edgelist(g, p, delimiter=","), ALL - {"marks"}),
    "edgelist tabs": (lambda g, p: nx.write_edgelist(g, p, delimiter="\t", data=False), ALL),
    "edgelist weights": (nx.write_weighted_edgelist, SOLID),
    "market": (write_market, ALL),
    "market dense": (write_dense_market, ALL),
    "savetxt": (lambda g, p: np.savetxt(p, nx.to_numpy_array(g)), ALL),
    "array": (text(nx.to_numpy_array), ALL),
    "array repr": (text(lambda g: repr(nx.to_numpy_array(g, dtype=np.float32))), ALL),
    "array lists": (text(lambda g: nx.to_numpy_array(g).tolist()), ALL),
    "pairs": (text(lambda g: list(g.edges)), ALL),
    "triples": (text(lambda g: list(g.edges(data=True))), ALL),
    "json pairs": (text(lambda g: json.dumps(list(g.edges), indent=1)), ALL),
    "dict of lists": (text(nx.to_dict_of_lists), ALL),
    "dict of dicts": (text(nx.to_dict_of_dicts), ALL),
    "dict of sets": (text(lambda g: {v: set(g[v]) for v in g}), ALL),
    "node-link": (text(lambda g: json.dumps(nx.node_link_data(g))), NONE),
    "adjacency data": (text(lambda g: json.dumps(nx.adjacency_data(g))), NONE),
    "cytoscape": (text(lambda g: json.dumps(nx.cytoscape_data(g))), NONE),
    "edges csv": (lambda g, p: edges(g).to_csv(p), ALL),
    "edges csv no index": (lambda g, p: edges(g).to_csv(p, index=False), ALL),
    "edges csv no header": (lambda g, p: edges(g).to_csv(p, header=False), NONE),
    "edges csv bare": (lambda g, p: edges(g).to_csv(p, header=False, index=False), ALL - {"marks"}),
    "edges tsv": (lambda g, p: edges(g).to_csv(p, sep="\t"), ALL),
    "edges blanks": (lambda g, p: edges(g).to_csv(p, sep=" ", index=False), ALL - {"marks"}),
    "edges quoted": (lambda g, p: edges(g).to_csv(p, sep=";", quoting=1, decimal=","), ALL),
    "edges string": (text(lambda g: edges(g).to_string()), NONE),
    "edges string no index": (text(lambda g: edges(g).to_string(index=False)), SOLID),
    "edges json": (lambda g, p: edges(g).to_json(p), NONE),
    "edges json records": (lambda g, p: edges(g).to_json(p, orient="records"), NONE),
    "edges json lines": (lambda g, p: edges(g).to_json(p, orient="records", lines=True), NONE),
    "edges json split": (lambda g, p: edges(g).to_json(p, orient="split"), NONE),
    "edges json index": (lambda g, p: edges(g).to_json(p, orient="index"), NONE),
    "edges json values": (lambda g, p: edges(g).to_json(p, orient="values"), ALL),
    "edges dict": (text(lambda g: edges(g).to_dict("list")), NONE),
    "edges html": (lambda g, p: edges(g).to_html(p), NONE),
    "edges xml": (lambda g, p: edges(g).astype(str).to_xml(p), NONE),
    "pairs csv": (lambda g, p: pairs(g).to_csv(p), ALL),
    "pairs json": (lambda g, p: pairs(g).to_json(p), NONE),
    "pairs dict": (text(lambda g: pairs(g).to_dict("list")), NONE),
    "matrix csv": (lambda g, p: matrix(g).to_csv(p), ALL),
    "matrix csv corner": (lambda g, p: matrix(g).to_csv(p, index_label="node"), ALL),
    "matrix csv no index": (lambda g, p: matrix(g).to_csv(p, index=False), ALL),
    "matrix csv no header": (lambda g, p: matrix(g).to_csv(p, header=False), NONE),
    "matrix csv bare": (lambda g, p: matrix(g).to_csv(p, header=False, index=False), ALL),
    "matrix csv flags": (lambda g, p: (matrix(g) > 0).to_csv(p), ALL),
    "matrix tsv": (lambda g, p: matrix(g).to_csv(p, sep="\t"), ALL),
    "matrix decimal commas": (lambda g, p: matrix(g).to_csv(p, sep=";", decimal=","), ALL),
    "matrix string": (text(lambda g: matrix(g).to_string()), SOLID),
    "matrix json": (lambda g, p: matrix(g).to_json(p, orient="index"), NONE),
    "matrix dict": (text(lambda g: matrix(g).to_dict("list")), NONE),
    "matrix stacked": (lambda g, p: matrix(g).stack().to_csv(p), NONE),
}

CODES = {
    "graph6": (nx.write_graph6, ALL),
    "sparse6": (as_strings(nx.write_sparse6), ALL),
}


def random_graph(rng, labels, directed):
    """It has no lone vertex, since a list of edges cannot hold one."""
    order = rng.randint(5, 11)
    graph = nx.gnm_random_graph(order, rng.randint(order + 1, 2 * order), rng, directed)
    graph.remove_nodes_from(list(nx.isolates(graph)))
    weigh = rng.choice([None, lambda: rng.randint(1, 9), lambda: 10 ** rng.uniform(-6, 2)])
    for _, _, data in graph.edges(data=True):
        data.update({"weight": weigh()} if weigh else {})
    return nx.relabel_nodes(nx.convert_node_labels_to_integers(graph), LABELS[labels])


def decode(code):
    if not code.startswith("&"):
        return nx.from_graph6_bytes(code.encode())
    order = ord(code[1]) - 63
    bits = "".join(f"{ord(character) - 63:06b}" for character in code[2:])
    return nx.DiGraph(np.array([int(bit) for bit in bits[:order * order]]).reshape(order, order))


def read(graph, options):
    """Gives whether the file was read rightly, or None if it was refused, and the messages."""
    run = subprocess.run(["zermelo", "cops", "file", "--format", "graph6", *options],
                         capture_output=True, encoding="utf-8", errors="replace", check=False)
    if run.returncode == 2 and not run.stdout:
        return None, run.stderr
    codes = run.stdout.split()
    return (run.returncode == 0 and len(codes) == 1 and
            nx.is_isomorphic(decode(codes[0]).to_directed(), graph.to_directed())), run.stderr


def fault(graph, options, must_read):
    right, said = read(graph, options)
    if right is not None:
        return None if right else "was misread"
    named = re.findall(r"--input (\w+)", said)
    if must_read:
        has_two = "several readings" in said or "a header or an edge" in said
        if has_two and any(read(graph, [*options, "--input", name])[0] for name in named):
            return None
        return f"was refused: {said}"
    if "several readings" in said:
        return None  # it describes each
    advice = [["--input", name] for name in named]
    if "--undirected" in said and not options:
        advice.append(["--undirected"])
    for more in advice:
        right, warning = read(graph, [*options, *more])
        if right is False and "warning" not in warning:
            return f"was misread in silence after the advice {more}: {said}"
    return None


def main():
    rng = random.Random(12)
    faults = 0
    for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 1):
        for name, (write, readable) in {**BELIEVED, **TOLD, **CODES}.items():
            for labels in LABELS:
                directed = name not in CODES and rng.random() < 0.4
                graph = random_graph(rng, labels, directed)
                write(graph, "file")
                options = ["--directed"] if directed and name in TOLD else []
                wrong = fault(graph, options, labels in readable)
                if wrong:
                    with open("file", "rb") as file:
                        print(f"{name}, with {labels} {options}, {wrong}\n{file.read(300)}")
                    faults += 1
    sys.exit(faults > 0)


main()
