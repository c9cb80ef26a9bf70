from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_any_chain():
    """import-linter checks this among siblings; this also covers a package and its modules."""
    graph = grimp.build_graph("game", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "game.ui.scenes.editor" in imports["game.ui.router"]  # an import inside a function
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
